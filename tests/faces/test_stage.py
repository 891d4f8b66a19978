import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from fondly import keys
from fondly.errors import BadFile
from fondly.events.work import Job, PictureReady
from fondly.faces.stage import PREVIEW, find_faces
from fondly.media.photo import Photo
from fondly.settings import Settings
from fondly.vision.finder import load_finder
from tests.vision.pictures import HEAD, NOSE, jpeg, meme, photo, resized

JOB = Job(item="ab12", generation=1, attempt=0)


@pytest.fixture(scope="module")
def finder():
    return load_finder(Settings())


@pytest.fixture
def analyse(store, finder):
    def run(content, key="originals/a"):
        store.put(key, content)
        (found,) = find_faces(PictureReady(job=JOB, ref=key), store=store, finder=finder)
        return found

    return run


def test_a_large_sideways_photo_gives_upright_results_and_a_bare_preview(analyse, store, finder):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.Make] = 6, "Canon"
    found = analyse(jpeg(np.rot90(resized(photo()[:384], 7)), exif=tags, comment="private"))

    picture = found.picture
    assert (picture.width, picture.height, picture.detector) == (3584, 2688, finder.detector_name)
    ((x, y, width, height),) = (face.box for face in picture.faces)
    np.testing.assert_allclose((x + width / 2, y + height / 2), np.multiply(NOSE, 7), atol=100)
    preview = Image.open(io.BytesIO(store.get(keys.preview(JOB.item))))
    assert preview.size == (PREVIEW, PREVIEW * 3 // 4)
    assert not {"exif", "comment", "xmp", "icc_profile"} & set(preview.info)
    assert np.abs(np.asarray(preview.resize((512, 384)), int) - photo()[:384]).mean() < 6
    assert np.load(io.BytesIO(store.get(found.faces_key)))["crops"].shape == (1, 112, 112, 3)
    embeddings = np.load(io.BytesIO(store.get(found.faces_key)))["embeddings"]
    assert (embeddings.shape, embeddings.dtype) == ((1, 128), np.float32)


def test_nobody_is_a_result(analyse, store):
    found = analyse(jpeg(photo("coffee")))
    assert (found.picture.faces, found.faces_key) == ((), None)
    assert list(store.list("work/")) == []


def test_a_reference_depends_less_on_which_way_the_face_was_turned(finder):
    def apart(**options):
        sides = (Photo(np.ascontiguousarray(photo()[:, ::way]), 512, 512, True, "JPEG") for way in (1, -1))
        return np.linalg.norm(np.subtract(*(finder.find(side, **options).embeddings for side in sides)))

    assert apart(as_reference=True) < apart()


def test_a_repeat_gives_the_same_result(analyse):
    assert analyse(jpeg(photo())) == analyse(jpeg(photo()))


def test_a_box_stays_inside_and_a_cut_head_is_noted(analyse):
    (face,) = analyse(jpeg(photo()[80:300])).picture.faces
    assert face.box[1] == 0
    assert face.whole < 0.85


def test_a_tiny_face_is_counted_but_never_recognised(analyse, store):
    picture = photo("coffee").copy()
    picture[20:54, 20:54] = resized(photo()[HEAD], 34 / 190)
    found = analyse(jpeg(picture, quality=95))
    assert len(found.picture.faces) == 1
    assert not np.load(io.BytesIO(store.get(found.faces_key)))["embeddings"].any()


def test_a_videos_still_with_a_title_is_no_meme(analyse):
    titled = jpeg(meme("astronaut"))
    assert analyse(titled).picture.quality.photographic < 0.5
    assert analyse(titled, keys.derived(JOB.item) + "still.jpg").picture.quality.photographic == 1


def test_a_damaged_file_fails_for_good(analyse, store):
    with pytest.raises(BadFile):
        analyse(jpeg(photo())[:9000])
    assert not store.exists(keys.preview(JOB.item))
