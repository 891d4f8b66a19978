"""The faces stage: everything that needs a picture's pixels, from one decoding."""

import io

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly import keys
from fondly.events.results import Picture
from fondly.events.work import FacesFound, PictureReady, Work
from fondly.media.photo import open_photo
from fondly.ports.store import Store
from fondly.vision import likeness, quality
from fondly.vision.finder import FaceFinder
from fondly.vision.scaling import shrunk

DECODED = 1280  # pixels of the long side, at least; a 12-megapixel JPEG then decodes at half size
PREVIEW = 1600  # pixels of the long side, at most: large on a laptop, and about 300 kB
PREVIEW_QUALITY = 82
LIT_FACES = 3  # the largest so many can redeem a dark picture


def find_faces(event: PictureReady, *, store: Store, finder: FaceFinder) -> list[Work]:
    with store.open(event.ref) as file:
        photo = open_photo(file, DECODED)
    small = shrunk(photo.pixels, quality.VIEWED)
    found = finder.find(photo, small)
    store.put(keys.preview(event.job.item), _jpeg(shrunk(photo.pixels, PREVIEW)))
    # A still's JPEG has no tags, but a camera took it all the same.
    has_camera = photo.has_camera or event.ref.startswith(keys.derived(event.job.item))
    picture = Picture(
        width=photo.width,
        height=photo.height,
        quality=quality.measure(small, has_camera=has_camera, faces=list(found.crops[:LIT_FACES])),
        fingerprint=likeness.fingerprint(small),
        faces=found.faces,
        detector=finder.detector_name,
        embedder=finder.embedder_name,
    )
    key = event.job.scratch("faces.npz") if found.faces else None
    if key:
        np.savez(arrays := io.BytesIO(), crops=found.crops, embeddings=found.embeddings)
        store.put(key, arrays.getvalue())
    return [FacesFound(job=event.job, picture=picture, faces_key=key)]


def _jpeg(rgb: NDArray[np.uint8]) -> bytes:
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, PREVIEW_QUALITY])[1].tobytes()
