import pytest


@pytest.fixture
def home(any_household):
    return any_household
