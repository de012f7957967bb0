"""Pictures as they come, turned into what an encoder expects."""

import io
import warnings
from typing import Any

import numpy as np
lazy from PIL import Image, ImageOps, UnidentifiedImageError
lazy from PIL.ImageFile import ImageFile

from groundlex._arrays import Array
from groundlex._errors import InputError

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
MAX_PIXELS = 120_000_000  # More than any phone's or full-frame camera's usual pictures have.
MAX_BYTES = 200 << 20
_MAX_ASPECT = 50  # Scaling a thin strip by its short side would take unbounded memory.

_TIFF_OPENINGS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_BITS, _PHOTOMETRIC, _SAMPLE_FORMAT = 258, 262, 339  # TIFF tags.
_WHITE_IS_ZERO, _UNSIGNED = 0, 1
_NATIVE_ORDER = {"F;32BF": "F;32NF", "I;32BS": "I;32NS", "I;16BS": "I;16NS"}
_FILL = 1e30  # Instruments mark a missing sample with a number past this.
_PNG_DEPTH = 24  # The byte of a PNG file that gives the bits of a sample.


def open_picture(data: bytes, side: int) -> Image.Image:
    """Return an upright RGB picture on white, decoded no larger than ``side`` needs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=FORMATS)
        if file.width * file.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if max(file.size) > _MAX_ASPECT * min(file.size):
            raise InputError(f"it is more than {_MAX_ASPECT} times as long as it is wide")
        file.draft(None, (side, side))
        if file.format == "PNG" and "transparency" in file.info:
            _restate_clear_colour(file, data)
        if file.format == "TIFF":
            _keep_byte_order(file)
        ImageOps.exif_transpose(file, in_place=True)
        # Converting deep grey would clip it, not scale it.
        picture = _eight_bit_grey(file) if file.mode.startswith(("I", "F")) else file
        if picture.has_transparency_data:
            picture = Image.alpha_composite(
                Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
            )
        picture = picture.convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(f"it is past the limit of {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        if data.startswith(_TIFF_OPENINGS):
            raise InputError(
                "it is a damaged TIFF, or one of a kind that cannot be read, such as 64-bit or "
                "floating-point colour; save it as PNG"
            ) from None
        raise InputError("it is not a JPEG, PNG, WebP, GIF, BMP or TIFF picture") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"it is truncated or damaged ({error})") from error
    return picture.reduce(max(1, min(picture.size) // (2 * side)))


def _restate_clear_colour(picture: Image.Image, data: bytes) -> None:
    """Pillow scales a PNG's samples to 8 bits, but not always the colour that is transparent."""
    depth = data[_PNG_DEPTH]
    if picture.mode == "L" and picture.info["transparency"] < 2**depth:
        picture.info["transparency"] *= 255 // (2**depth - 1)
    elif picture.mode == "RGB" and depth == 16:
        # Read with the other byte order, each sample gives the byte that Pillow drops.
        low = Image.open(io.BytesIO(data), formats=["PNG"])
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = np.asarray(picture).astype(np.uint16) << 8 | np.asarray(low)
        opaque = (samples != picture.info.pop("transparency")).any(axis=2)
        picture.putalpha(Image.fromarray(opaque))


def _keep_byte_order(picture: ImageFile) -> None:
    """libtiff swaps a compressed big-endian file's bytes, which Pillow would swap back."""
    for number, tile in enumerate(picture.tile):
        if tile.codec_name == "libtiff" and isinstance(tile.args, tuple):
            layout, *others = tile.args
            picture.tile[number] = tile._replace(args=(_NATIVE_ORDER.get(layout, layout), *others))


def _eight_bit_grey(picture: Image.Image) -> Image.Image:
    """Scale deep grey to 8 bits. Transparent pixels, and those that are no number, turn white."""
    tags: Any = getattr(picture, "tag_v2", {})
    samples = np.asarray(picture)
    if picture.mode == "I" and tags.get(_SAMPLE_FORMAT, (_UNSIGNED,))[0] == _UNSIGNED:
        samples = samples.view(np.uint32)  # Pillow takes every 32-bit integer for signed.
    if picture.mode.startswith("I;16"):
        black, white = 0.0, 2.0 ** tags.get(_BITS, (16,))[0] - 1
    else:
        black, white = _shown_range(samples)
    grey = (samples.astype(np.float32).clip(black, white) - black) / (white - black) * 255
    if tags.get(_PHOTOMETRIC) == _WHITE_IS_ZERO:
        grey = 255 - grey
    grey[np.isnan(grey) | (samples == picture.info.get("transparency", np.nan))] = 255
    return Image.fromarray(grey.round().astype(np.uint8))


def _shown_range(samples: Array) -> tuple[float, float]:
    """Return the values of black and white, which a float or 32-bit file does not state.

    They are the first usual scale that the samples fit, or else the samples' own range.
    """
    measured = samples[np.abs(samples) < _FILL]
    if not measured.size:
        return 0, 1
    # Neither a few stray pixels nor the overshoot that sharpening leaves should set the scale.
    least, most = map(float, np.quantile(measured, [0.001, 0.999], method="nearest"))
    whites = [1, 255, 65535]
    if samples.dtype.kind != "f" and most >= 1 << 24:
        whites.append(np.iinfo(samples.dtype).max)
    for white in whites:
        if least >= -0.25 * most and most <= 1.25 * white:
            return 0, white
    return (least, most) if least < most else (min(least, 0), max(most, 0))
