"""Pictures for tests, made from those that scikit-image ships."""

import io
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage import data

HEAD = np.s_[20:210, 130:320]  # of the astronaut
NOSE = (224, 125)
TEXT = "milk 2.49 bread 1.80 see you at the park tomorrow total 17.35 thanks for the photos"


@cache
def photo(name="astronaut"):
    pixels = getattr(data, name)()
    return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def resized(pixels, factor):
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    return cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=method)


def jpeg(pixels, **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", **options)
    return file.getvalue()


def recompressed(pixels, quality=60):
    return np.asarray(Image.open(io.BytesIO(jpeg(pixels, quality=quality))))


def turned(pixels, degrees, zoom=1.0):
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
    return cv2.warpAffine(pixels, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def shaken(pixels, length, degrees):
    line = np.zeros((length, length), np.float32)
    line[length // 2] = 1
    line = cv2.warpAffine(line, cv2.getRotationMatrix2D((length // 2, length // 2), degrees, 1), line.shape)
    return cv2.filter2D(pixels, -1, line / line.sum())


def noisy(pixels, deviation):
    return (
        (pixels + np.random.default_rng(0).normal(0, deviation, pixels.shape)).clip(0, 255).astype(np.uint8)
    )


def page(size, ground, ink, letters):
    image = Image.new("RGB", size, ground)
    for row, top in enumerate(range(letters * 2, size[1] - letters * 2, letters * 2)):
        text = " ".join(np.roll(TEXT.split(), row * 3)[: 3 + row % 3])
        ImageDraw.Draw(image).text((letters, top), text, ink, ImageFont.load_default(letters))
    return image


def chat(ground="white", ink="black"):
    image = page((1170, 2532), ground, ink, 46)
    image.paste(Image.fromarray(resized(photo(), 1.7)), (150, 800))
    return np.asarray(image)


def receipt(degrees):
    table = Image.fromarray(resized(photo("coffee"), 3)[:, :1000])
    table.paste(page((560, 1000), (226, 220, 205), (50, 50, 55), 24), (220, 100))
    light = np.linspace(0.8, 1, 1000)[:, None]
    return noisy(cv2.GaussianBlur(turned(np.asarray(table), degrees), (0, 0), 0.8) * light, 3)


def meme(name):
    image = Image.fromarray(photo(name))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(image.width // 11)
    style = {"font": font, "fill": "white", "stroke_width": 3, "stroke_fill": "black"}
    draw.text((image.width / 2, 10), "WHEN MONDAY", anchor="ma", **style)
    draw.text((image.width / 2, image.height - 10), "COMES AROUND", anchor="md", **style)
    return recompressed(np.asarray(image), 75)


def banner_meme():
    image = page((512, 640), "white", "black", 28)
    image.paste(Image.fromarray(photo()), (0, 150))
    return recompressed(np.asarray(image), 75)
