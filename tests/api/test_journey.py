"""From first start to export, in Chromium, with the real stages: on the home network, and behind HTTPS."""

import re
import shlex
import shutil
import socket
import subprocess
import zipfile
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.shared_data import REPOSITORY
from deploy import conda
from fondly.cli import main
from tests.api.conftest import HOME_NAME, eventually, open_page
from tests.cli.running import Fondly

MANUAL = REPOSITORY / "docs/app.md"
NAME, TITLE = "Eileen <b>", "Launch <i>day</i>"


@contextmanager
def serving(library):
    """Gives the set-up link. It must stop cleanly on SIGTERM, as systemd asks."""
    server = Fondly(library, FONDLY_SETTLE_SECONDS="0", FONDLY_WORKERS="1").start("serve", "--port", 0)
    try:
        yield next(line.strip() for line in server.stderr if "/join/" in line)
    finally:
        server.terminate()
        log = server.communicate()[1]
    assert (server.returncode, "Traceback" in log) == (0, False), log


@contextmanager
def https_proxy(folder, port):
    """Caddy with the manual's own lines, on loopback and with a certificate that it keeps to itself."""
    program = shutil.which("caddy") or conda.ensure(REPOSITORY / ".tools/caddy", "caddy") / "caddy"
    with socket.create_server(("127.0.0.1", 0)) as free:
        own_port = free.getsockname()[1]
    site = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text(), re.S)[1].replace("8420", port)
    site = site.replace("diary.example.org {", f"{HOME_NAME}:{own_port} {{\ntls internal")
    options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
    with (folder / "caddy.log").open("w") as log:
        caddy = subprocess.Popen([program, "run"], cwd=folder, env={"HOME": str(folder)}, stderr=log)
    try:
        eventually(lambda: "certificate obtained successfully" in (folder / "caddy.log").read_text())
        yield f"https://{HOME_NAME}:{own_port}"
    finally:
        caddy.kill()
        caddy.wait()


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_from_first_start_to_export(device, browser, sample, tmp_path):
    with ExitStack() as stack:
        port, link = re.search(r":(\d+)(/.*)", stack.enter_context(serving(tmp_path / "library"))).groups()
        site = (
            f"http://{HOME_NAME}:{port}"
            if device == "phone"
            else stack.enter_context(https_proxy(tmp_path, port))
        )
        page = stack.enter_context(open_page(browser, site, device))

        def press(name, role="button"):
            page.get_by_role(role, name=name).first.click()

        page.goto(link)
        page.get_by_label("Name").fill("Admin")
        page.get_by_label("Password").fill("a long password")
        press("Create account")
        expect(page.get_by_text("Your diary starts here")).to_be_visible()
        assert [cookie["secure"] for cookie in page.context.cookies()] == [device == "desktop"]

        press("Add the family", "link")
        press("Add someone")
        page.get_by_label("Name", exact=True).fill(NAME)
        page.get_by_label("Photos of their face").set_input_files(sample / "IMG_0002.jpg")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("link", name=NAME)).to_be_visible()

        page.goto("/upload")
        page.get_by_label("Choose photos and videos").set_input_files(sorted(sample.glob("*.jpg")))
        expect(page.get_by_text("Finished: 7 added")).to_be_visible()
        press("Open the diary", "link")
        press("Friday 17 May 2024", "link")
        expect(page.get_by_text(f"With {NAME}")).to_be_visible()
        expect(page.locator("figure")).to_have_count(3)

        press("Write")
        page.get_by_label("Title").fill(TITLE)
        page.get_by_label("Note").fill("Coffee first.")
        press("Save")
        expect(page.get_by_role("heading", name=TITLE)).to_be_visible()

        press("People", "link")
        press(NAME, "link")
        press("Never show")
        expect(page.get_by_text("hidden everywhere")).to_be_visible()
        page.goto("/day/2024-05-17")
        expect(page.locator("figure")).to_have_count(2)
        expect(page.get_by_text("Eileen")).to_have_count(0)

        press("Export", "link")
        with page.expect_download() as download:
            press("Download")
        with zipfile.ZipFile(download.value.path()) as archive:
            diary = archive.read("fondly-html/index.html").decode()
            assert sum(name.endswith(".jpg") for name in archive.namelist()) == 2
        assert ("Coffee first." in diary, "Eileen" in diary) == (True, False)


def test_the_manuals_boot_unit_runs_a_real_command():
    _, name, *options = shlex.split(re.search(r"^ExecStart=(.*)", MANUAL.read_text(), re.M)[1])
    assert main.get_command(None, name).make_context(name, options).params["host"] == "0.0.0.0"
