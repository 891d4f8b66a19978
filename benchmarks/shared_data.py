"""The public data beside the checkout, for tests, benchmarks and evaluations."""

import shutil
import tarfile
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"
DATA = SHARED / "data"
YUNET = SHARED / "models" / "yunet_n_dynamic.onnx"
BUILD = REPOSITORY / "build"


def unpacked(name: str) -> Path:
    """The folder that holds `labels.csv` of an archive such as `audio/joy`, unpacked once under `build/`."""
    folder = BUILD / "data" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(DATA / f"{name}.tar.gz") as archive:
            archive.extractall(scratch, filter="data")
        try:
            scratch.rename(folder)
        except OSError:  # another process got there first
            shutil.rmtree(scratch)
    return next(path for path in (folder, *folder.iterdir()) if (path / "labels.csv").exists())


def models_folder() -> Path:
    """A value for `FONDLY_MODELS` that holds the shared YuNet, if there is one."""
    folder = BUILD / "models"
    folder.mkdir(parents=True, exist_ok=True)
    if YUNET.exists() and not (folder / YUNET.name).exists():
        shutil.copyfile(YUNET, folder / YUNET.name)
    return folder
