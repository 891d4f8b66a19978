"""The diary as a download."""

import os
import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from fondly.api.context import Apart, Member, Wired
from fondly.api.routes.days import Asked
from fondly.api.streams import BLOCK, ranged
from fondly.api.values import When

LONGEST_SECONDS = 2 * 3600
ABANDONED_SECONDS = 24 * 3600  # longer than making and downloading one takes
SCRATCH = ".export-"

Format = Literal["html", "markdown", "pdf", "photos", "sidecars", "originals"]

router = APIRouter(tags=["export"])


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}, "application/pdf": {}}}},
)
async def export(
    request: Request,
    ports: Wired,
    caller: Member,
    apart: Apart,
    span: When,
    question: Asked,
    format: Format = "html",
    location: bool = False,
) -> Response:
    """What `fondly export` writes, as a zip or one PDF. The answer begins once it is all made."""
    folder = await run_in_threadpool(_scratch_folder, ports.settings.library)
    out = Path(folder.name) / f"fondly-{format}"
    try:
        job = (span, question, caller.audience, out, format, location)
        written: Path = await apart.run("fondly.api.exporting:write_export", *job, seconds=LONGEST_SECONDS)
    except BaseException:
        folder.cleanup()
        raise
    if format == "pdf":
        with folder:  # the open file outlives its name
            book = await run_in_threadpool(lambda: written.open("rb"))
        return ranged(request, book, "application/pdf", _saved_as("fondly.pdf"))
    return StreamingResponse(
        _zipped(folder), headers=_saved_as(f"{out.name}.zip"), media_type="application/zip"
    )


def _scratch_folder(library: Path) -> TemporaryDirectory[str]:
    """In the library if possible, since the system's temporary folder may be memory."""
    return TemporaryDirectory(prefix=SCRATCH, dir=library if os.access(library, os.W_OK) else None)


def remove_abandoned(library: Path) -> None:
    """What a killed server left behind holds copies of pictures, which may have been deleted since."""
    for folder in library.glob(f"{SCRATCH}*"):
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


class _Sink(bytearray):
    """What a zip writes, until it is sent."""

    def write(self, data: bytes, /) -> int:
        self.extend(data)
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def __bool__(self) -> bool:
        return True  # or `zipfile` would take an empty one for a closed file


def _zipped(folder: TemporaryDirectory[str]) -> Iterator[bytes]:
    sink, root = _Sink(), Path(folder.name)
    with folder, zipfile.ZipFile(sink, "w") as archive:
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo.from_file(path, path.relative_to(root), strict_timestamps=False)
            with path.open("rb") as source, archive.open(entry, "w") as target:
                while block := source.read(BLOCK):
                    target.write(block)
                    yield bytes(sink)
                    sink.clear()
    yield bytes(sink)
