import itertools
import shutil

import pytest

from deploy.chaos import Witness
from deploy.soak import QUICK_RECOVERY
from deploy.stack import Stack
from deploy.tiny_media import write_folder


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Every server and service, as `make up` starts them."""
    stack = Stack(tmp_path_factory.mktemp("stack"), QUICK_RECOVERY | {"FONDLY_SETTLE_SECONDS": "0.5"})
    try:
        stack.up()
        yield stack
    finally:
        stack.kill()
        for data in stack.daemons:
            shutil.rmtree(stack.folder / data, ignore_errors=True)


@pytest.fixture(scope="module")
def witness(stack):
    return Witness(stack)


@pytest.fixture(scope="module")
def new_files(tmp_path_factory):
    """Makes a folder of files that the stack hasn't seen."""
    seeds = itertools.count(0, 32)
    return lambda photos, videos: write_folder(
        tmp_path_factory.mktemp("media"), photos=photos, videos=videos, first_seed=next(seeds)
    )
