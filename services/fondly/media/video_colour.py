"""From a video's own colours, HDR included, to sRGB."""

from collections.abc import Callable
from functools import cache

import numpy as np
from av.video.reformatter import ColorPrimaries, ColorTrc

from fondly.media.gamuts import Conversion, Light, srgb_light

REFERENCE_WHITE_NITS = 203.0  # a sheet of paper in HDR (ITU-R BT.2408)
PEAK = 1000 / REFERENCE_WHITE_NITS  # the brightest light that phones record, in units of that white
KNEE = 0.5  # light below this, where faces are, is left as it is; the rest is rolled off

# Linear light in these primaries to linear sRGB.
GAMUTS: dict[int, list[list[float]]] = {
    ColorPrimaries.BT2020: [
        [1.6605, -0.5876, -0.0729],
        [-0.1246, 1.1329, -0.0083],
        [-0.0182, -0.1005, 1.1187],
    ],
    ColorPrimaries.SMPTE432: [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0982]],
}


def pq_light(signal: Light) -> Light:
    """SMPTE ST 2084, in units of reference white."""
    power = signal ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (16384 / 2610)
    return np.asarray(nits / REFERENCE_WHITE_NITS)


def hlg_light(signal: Light) -> Light:
    """ITU-R BT.2100 HLG on a 1000-nit display, in units of reference white."""
    scene = np.where(
        signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    )
    return np.asarray(PEAK * scene**1.2)


def roll_off(light: Light) -> Light:
    """Reinhard's curve above the knee, reaching 1 at the peak."""
    over, top = np.maximum(light - KNEE, 0) / (1 - KNEE), (PEAK - KNEE) / (1 - KNEE)
    return np.minimum(np.minimum(light, KNEE) + (1 - KNEE) * over * (1 + over / top**2) / (1 + over), 1)


HDR: dict[int, Callable[[Light], Light]] = {ColorTrc.SMPTE2084: pq_light, ColorTrc.ARIB_STD_B67: hlg_light}


def needs_conversion(transfer: int, primaries: int) -> bool:
    return transfer in HDR or primaries in GAMUTS


@cache
def conversion(transfer: int, primaries: int) -> Conversion:
    """For a signal of 16 bits."""
    steps = np.linspace(0, 1, 1 << 16)
    light = roll_off(HDR[transfer](steps)) if transfer in HDR else srgb_light(steps)
    if primaries == ColorPrimaries.UNSPECIFIED:
        primaries = ColorPrimaries.BT2020  # only HDR gets here without primaries
    return Conversion(light, GAMUTS.get(primaries, np.eye(3)))
