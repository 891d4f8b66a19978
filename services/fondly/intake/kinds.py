"""What is worth opening, by name. What a file really is, the ingest stage tells from its content."""

from typing import Literal

from fondly.errors import BadFile

Kind = Literal["photo", "video", "sidecar", "archive", "clutter", "other"]

RAW = "3fr arw cr2 cr3 crw dng erf kdc mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw"
EXTENSIONS: dict[Kind, str] = {
    "photo": f"jpg jpeg jpe jfif mpo png heic heif hif webp avif tif tiff gif bmp jxl {RAW}",
    "video": "mp4 m4v mov qt mkv webm avi mts m2ts m2t ts mpg mpeg mod tod vob 3gp 3g2 wmv asf flv ogv dv mxf",
    "sidecar": "json xmp",
    "archive": "zip",
    # Proxies and thumbnails of videos, edit recipes, a motion photo's clip, and what desktops leave behind.
    "clutter": "lrv lrf thm aae mp ini db",
}
KINDS = {extension: kind for kind, listed in EXTENSIONS.items() for extension in listed.split()}
CLUTTER_FOLDERS = frozenset(
    (
        *("@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb"),
        *("$recycle.bin", "system volume information", "lost+found", "__macosx", "thmbnl"),
    )
)
CLUTTER_FOLDER_ENDINGS = (".lrdata",)  # Lightroom's previews
EXPORT_MARKER = ".fondly-export"

GIGABYTE = 1 << 30
MAX_PHOTO_BYTES = 2 * GIGABYTE
MAX_FILE_BYTES = 256 * GIGABYTE  # four hours of 4K at 100 Mbit/s are 168


def kind_of(name: str) -> Kind:
    if name.startswith("."):
        return "clutter"
    stem, _, extension = name.rpartition(".")
    return KINDS.get(extension.lower(), "other") if stem else "other"


def is_clutter_folder(name: str) -> bool:
    name = name.lower()
    return name.startswith(".") or name in CLUTTER_FOLDERS or name.endswith(CLUTTER_FOLDER_ENDINGS)


def check_size(name: str, size: int) -> None:
    limit = MAX_PHOTO_BYTES if kind_of(name) == "photo" else MAX_FILE_BYTES
    if size > limit:
        raise BadFile("too_large", f"The file is over the limit of {limit // GIGABYTE} GB.")
