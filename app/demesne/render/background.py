"""The GM's own picture: under the map to be traced, or as the map itself."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

import shapely

from demesne.model import Background, Blob, Refusal, World
from demesne.render.sight import Bounds
from demesne.render.surface import Shapes, Texture

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SIDE = 16_000
_SHOWN_PIXELS = 6000


@lru_cache(maxsize=1)
def background_image(picture: Blob) -> "Image | None":
    """None if the bytes are not a picture, or it is too large."""
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = _LARGEST_SIDE**2
    content = picture.read()
    try:
        image: Image.Image = Image.open(io.BytesIO(content))
        if max(image.size) > _LARGEST_SIDE:
            return None
        image.thumbnail((_SHOWN_PIXELS, _SHOWN_PIXELS))
        return ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def background_bounds(background: Background) -> Bounds:
    image, (left, top) = _image_of(background), background.corner
    return (
        left,
        top,
        left + background.width,
        top + background.width * (image.height / image.width if image else 0),
    )


def require_background(world: World) -> None:
    """Raise if the picture under the map is lost, since the map is drawn without it and says nothing."""
    try:
        if background := world.settings.background:
            background_image(background.picture)
    except Refusal as fault:
        raise type(fault)(
            "The background picture cannot be read: its file is missing from the campaign's folder, "
            "or damaged. The map's Background picture tool can remove it, and then take it again."
        ) from fault


def background_texture(background: Background, unknown: Shapes, fog: str, in_grey: bool) -> Texture | None:
    """The fog is painted into its pixels, since a page or a drawing carries the whole picture."""
    from PIL import ImageDraw

    if (image := _image_of(background)) is None:
        return None
    if in_grey:
        image = image.convert("LA").convert("RGBA")
    if background.is_map and len(unknown.indexes):
        pen, scale = ImageDraw.Draw(image := image.copy()), image.width / background.width
        for ring in shapely.get_exterior_ring(shapely.get_parts(unknown.layer.geometries[unknown.indexes])):
            pen.polygon(
                ((shapely.get_coordinates(ring) - background.corner) * scale).ravel().tolist(), fog, fog
            )
    return Texture(image, background_bounds(background))


def _image_of(background: Background) -> "Image | None":
    """None if its file is lost, which must not keep the map from being drawn."""
    try:
        return background_image(background.picture)
    except Refusal:
        return None
