"""The jobs that decode users' files. They run only through `isolation`."""

import tempfile
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from fondly.edits.frames import save_frame
from fondly.media.clip import write_clip
from fondly.media.frames import frame_jpeg
from fondly.wiring import Ports


def cut_clip(ports: Ports, ref: str, start: float, duration: float, key: str) -> None:
    with ports.store.open(ref) as video, tempfile.TemporaryFile() as clip:
        write_clip(video, start, duration, clip)
        clip.seek(0)
        ports.store.write(key, clip)


def cut_frame(ports: Ports, video: str, ref: str, seconds: float) -> str:
    with ports.store.open(ref) as file:
        return save_frame(ports, video, seconds, frame_jpeg(file, seconds))


def register_from(ports: Ports, name: str, photos: list[tuple[str, Path]], born: date | None) -> list[str]:
    from fondly.people.registering import register  # loads the face models, which a clip has no use for

    with ExitStack() as stack:
        files = [(label, stack.enter_context(path.open("rb"))) for label, path in photos]
        return register(ports, name, files, born).remarks
