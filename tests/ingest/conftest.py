import pytest

from tests.ingest.home import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture(params=["folder", "watched", "upload", "upload backwards", "zip"])
def bring(request, home):
    """Brings files in by each route in turn, and returns the items by name."""
    return lambda files: home.bring(files, request.param)
