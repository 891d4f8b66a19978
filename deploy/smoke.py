"""Checks a running deployment end to end, through its HTTP API alone: `python -m deploy.smoke [URL]`.

It uploads a small photo and a small video dated 3 February 2001, and deletes them afterwards.
"""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import click
import httpx

from deploy import tiny_media
from deploy.processes import wait_for
from deploy.stack import LOCAL_FOLDER, Stack

ANALYSIS_SECONDS = 300.0  # a first start may have models to fetch


def expect(holds: object, what: str) -> None:
    if not holds:
        raise click.ClickException(f"Not so: {what}.")
    click.echo(f"ok  {what}")


def _upload(api: httpx.Client, file: Path) -> dict[str, Any]:
    sent = api.post("/api/uploads", params={"name": file.name}, content=file.read_bytes())
    batch = f"/api/uploads/{sent.raise_for_status().json()['batch']}"
    wait_for(lambda: _get(api, batch)["finished"], f"{file.name}; see /api/queues", ANALYSIS_SECONDS)
    outcome: dict[str, Any] = _get(api, batch)["files"][0]
    return outcome


def _get(api: httpx.Client, path: str) -> Any:
    return api.get(path).raise_for_status().json()


def _check_results(api: httpx.Client, photo: dict[str, Any], video: dict[str, Any]) -> None:
    for file in (photo, video):
        expect(file["status"] == "done", f"{file['name']} was analysed {file['reason'] or ''}".strip())
    faces = _get(api, f"/api/media/{photo['media_id']}")["faces"]
    expect([face for face in faces if face["emotion"]], "the photo has a face with an expression")
    preview = api.get(f"/api/media/{photo['media_id']}/picture").raise_for_status()
    expect(preview.content.startswith(b"\xff\xd8"), "its preview comes from the store")
    expect(_get(api, f"/api/media/{video['media_id']}/highlights"), "the video has highlights")
    expect(_get(api, f"/api/days/{photo['date']}")["pictures"], "their day is in the diary")


def smoke(url: str, token: str) -> None:
    with httpx.Client(base_url=url, timeout=60) as api, tempfile.TemporaryDirectory() as folder:
        expect(api.get("/healthz").is_success and api.get("/readyz").is_success, "the api is ready")
        expect(api.get("/api/media").status_code == 401, "it refuses a request with no token")
        api.headers["Authorization"] = f"Bearer {token}"
        expect(api.get("/api/queues").is_success, "it takes the token as an admin's")
        photo, video = Path(folder, "smoke-photo.jpg"), Path(folder, "smoke-video.mp4")
        tiny_media.write_photo(photo, secrets.randbits(32))
        tiny_media.write_video(video, secrets.randbits(32))
        uploaded = []
        try:
            for file in (photo, video):
                uploaded.append(_upload(api, file))
            _check_results(api, *uploaded)
        finally:
            for media_id in [file["media_id"] for file in uploaded if file["status"] == "done"]:
                api.delete(f"/api/media/{media_id}").raise_for_status()
                api.delete(f"/api/trash/{media_id}").raise_for_status()
        expect(api.get(f"/api/media/{uploaded[0]['media_id']}").status_code == 404, "they are deleted again")


@click.command(help=__doc__)
@click.argument("url", required=False)
def main(url: str | None) -> None:
    token = os.environ.get("TOKEN")
    if LOCAL_FOLDER.exists() and (stack := Stack(LOCAL_FOLDER)).services["api"].process():
        url = (url or stack.url()).rstrip("/")
        if not token and url in (stack.url(), stack.url().replace("127.0.0.1", "localhost")):
            token = stack.fondly("token", "--label", "smoke").strip()
    if not (url and token):
        raise click.UsageError("Run `make up`, or give a URL and put the output of `fondly token` in TOKEN.")
    try:
        smoke(url, token)
    except (httpx.HTTPError, TimeoutError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
