"""Opening a picture within the limits."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from demesne.formats.text import read_bytes
from demesne.model import Refusal

MAX_SIDE = 16_384
_FORMATS = ("PNG", "BMP", "JPEG", "GIF", "WEBP", "TIFF", "TGA")

# The library's own limit is lower than ours, which is checked before any pixel is unpacked.
Image.MAX_IMAGE_PIXELS = MAX_SIDE**2


def open_image(path: Path) -> Image.Image:
    too_large = Refusal(f"{path.name} is larger than the limit of {MAX_SIDE:,} pixels a side.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(read_bytes(path)), formats=_FORMATS)
            if max(image.size) > MAX_SIDE:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise Refusal(f"{path.name} is not a picture, or is damaged.") from error
    return image.point(lambda grey: grey / 257) if image.mode == "I;16" else image
