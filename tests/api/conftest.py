import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from fondly.sample import make_sample
from fondly.settings import Settings
from fondly.wiring import Ports
from tests.api.household import Home
from tests.browser import find_chromium

HOME_NAME = "fondly.test"
PATIENCE_MS = 180_000
DEVICES = {
    "phone": {
        "viewport": {"width": 360, "height": 760},
        "is_mobile": True,
        "has_touch": True,
        "color_scheme": "dark",
    },
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture
def ports(tmp_path):
    ports = Ports(Settings(library=tmp_path / "library", workers=1, settle_seconds=0))
    yield ports
    ports.catalogue.engine.dispose()


@pytest.fixture
def home(ports):
    return Home(ports)


@pytest.fixture(params=["embedded", "deployed"])
def either_home(request, tmp_path):
    """On SQLite and a folder, then on PostgreSQL and S3."""
    servers = ("database_url", "s3_url") if request.param == "deployed" else ()
    ports = Ports(
        Settings(library=tmp_path / "library", **{name: request.getfixturevalue(name) for name in servers})
    )
    ports.catalogue.migrate()
    yield Home(ports)
    ports.catalogue.engine.dispose()


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    make_sample(folder := tmp_path_factory.mktemp("sample"))
    return folder


@pytest.fixture(scope="session")
def film(sample):
    """Twelve seconds of H.264 with sound."""
    return next(sample.glob("*.mp4")).read_bytes()


@pytest.fixture
def address(home):
    """The household's app on a real socket."""
    with listening(home.app) as port:
        yield f"http://127.0.0.1:{port}"


@contextmanager
def listening(app, **options):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def eventually(question, seconds=180):
    """The first true answer."""
    give_up = time.monotonic() + seconds
    while not (answer := question()):
        assert time.monotonic() < give_up
        time.sleep(0.1)
    return answer


@pytest.fixture(scope="module")
def browser():
    """It knows one name, which is this machine. Unlike `localhost`, that is no secure context."""
    expect.set_options(timeout=PATIENCE_MS)
    rules = f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[rules, "--no-proxy-server"])


@contextmanager
def open_page(browser, site, device):
    """Fails on a script's error, a breach of the content policy, or a request to another site."""
    faults = []
    with browser.new_context(base_url=site, ignore_https_errors=True, **DEVICES[device]) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((site, "data:")) or faults.append(sent.url))
        yield page
    assert not faults
