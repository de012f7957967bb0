"""Pictures as they come, turned into what an encoder expects."""

from __future__ import annotations

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np

from groundlex._errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
MAX_PIXELS = 120_000_000  # More than any phone's or full-frame camera's usual pictures have.
MAX_BYTES = 200 << 20
_MAX_ASPECT = 50  # Scaling a thin strip by its short side would take unbounded memory.


def open_picture(data: bytes, side: int) -> Image:
    """Return an upright RGB picture on white, decoded no larger than ``side`` needs."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if max(picture.size) > _MAX_ASPECT * min(picture.size):
            raise InputError(f"it is more than {_MAX_ASPECT} times as long as it is wide")
        picture.draft(None, (side, side))
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):  # Converting 16 bits would clip them, not scale them.
            picture = Image.fromarray((np.asarray(picture).clip(0, 65535) >> 8).astype(np.uint8))
        if picture.has_transparency_data:
            picture = Image.alpha_composite(
                Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
            )
        picture = picture.convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(f"it is past the limit of {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise InputError("it is not a JPEG, PNG, WebP, GIF, BMP or TIFF picture") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"it is truncated or damaged ({error})") from error
    return picture.reduce(max(1, min(picture.size) // (2 * side)))
