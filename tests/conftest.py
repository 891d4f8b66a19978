import os

import pytest
from hypothesis import settings

from benchmarks.shared_data import DATA, models_folder
from fondly.adapters.folder_store import FolderStore
from fondly.settings import Settings
from fondly.wiring import Ports

pytest_plugins = ["tests.servers"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """No test sees the developer's library or settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("FONDLY_")]:
            if not name.startswith("FONDLY_TEST_"):
                patch.delenv(name)
        patch.setenv("FONDLY_LIBRARY", str(tmp_path_factory.mktemp("library")))
        patch.setenv("FONDLY_MODELS", str(models_folder()))
        patch.setenv("FONDLY_TIMEZONE", "America/New_York")
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public data. In CI its absence is a failure."""
    if not DATA.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the public data in ../shared/data")
    return DATA


@pytest.fixture
def store(tmp_path):
    return FolderStore(tmp_path / "store")


@pytest.fixture
def household(tmp_path):
    from tests.household import Household

    return Household(Ports(Settings(library=tmp_path / "library")))


@pytest.fixture(params=["sqlite", "postgresql"])
def any_household(request, tmp_path):
    """The catalogue's contract: a test that takes this runs on both back ends."""
    from tests.household import Household

    url = request.getfixturevalue("database_url") if request.param == "postgresql" else None
    ports = Ports(Settings(library=tmp_path / "library", database_url=url))
    ports.catalogue.migrate()
    yield Household(ports)
    ports.catalogue.engine.dispose()
