import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


def find_chromium():
    """None stands for Playwright's own download."""
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())
