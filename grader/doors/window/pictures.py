"""Draws a still for a report, with a pointer at the click that led to it."""

from importlib.util import find_spec
from io import BytesIO
from textwrap import fill

from ....sandbox.stills import Gesture, Still
from .showing import middle, pixels, texts

NO_PICTURES = "The reports would show pictures of the window with the extra `gui`: see `boardmark doctor`."

_WIDEST = 360  # pixels
_POINTER = ((0, 0), (0, 30), (8, 23), (13, 34), (19, 31), (14, 21), (24, 21))


def can_draw() -> bool:
    return find_spec("PIL") is not None


def png(still: Still, gesture: Gesture | None = None) -> bytes:
    """Its panes from top to bottom, the largest first. Empty if there is nothing to draw, or no Pillow."""
    if not (still.panes and can_draw()):
        return b""
    from PIL import Image, ImageDraw, ImageFont, ImageOps

    parts = []
    for pane in sorted(still.panes, key=lambda pane: -pane.size[0] * pane.size[1] * bool(pane.picture))[:3]:
        if (picture := pixels(pane)) is None:
            words = "\n".join(fill(text, 44) for text in texts(Still((pane,))))[:400]
            image = Image.new("RGB", (_WIDEST - 4, 20 * words.count("\n") + 36), "#eeeeee")
            ImageDraw.Draw(image).text((10, 8), words, "black", ImageFont.load_default(14), spacing=6)
            parts.append(ImageOps.expand(image, 2, "#555555"))
            continue
        image = ImageOps.contain(Image.fromarray(picture.astype("uint8")), (_WIDEST, 2 * _WIDEST))
        if gesture and gesture.verb == "click" and gesture.pane == pane.id:
            boxes = (widget.box for widget in pane.widgets if widget.id == gesture.widget >= 0)
            x, y = (n * image.width / pane.size[0] for n in next(map(middle, boxes), (gesture.x, gesture.y)))
            ImageDraw.Draw(image).polygon(
                [(x + right, y + down) for right, down in _POINTER], "yellow", "black", 2
            )
        parts.append(image)
    whole, top = Image.new("RGB", (_WIDEST, sum(part.height for part in parts)), "white"), 0
    for part in parts:
        whole.paste(part, ((_WIDEST - part.width) // 2, top))
        top += part.height
    whole.quantize(64, Image.Quantize.FASTOCTREE).save(data := BytesIO(), "PNG")
    return data.getvalue()
