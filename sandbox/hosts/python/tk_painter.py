"""Paints a likeness of a Tk window on Windows and macOS, where it is invisible and can't be photographed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tk_widgets import Survey

_PAPER, _INK, _EDGE = "#f0f0f0", "#000000", "#808080"
_fonts: dict[int, Any] = {}


def paint(survey: Survey, size: tuple[int, int]) -> Any:
    from PIL import Image

    window = Image.new("RGB", size, _PAPER)
    texts = {survey.paths.get(widget["id"]): widget["text"] for widget in survey.widgets}
    for path, kind, whole, (left, top, width, height) in survey.layers:
        layer = Image.new("RGB", whole[2:], survey.colour_of(path, kind, "background") or _PAPER)
        painter = Painter(survey, layer)
        if kind == "Canvas":
            painter.canvas(path)
        else:
            painter.widget(path, kind, texts.get(path, ""))
        x, y = left - whole[0], top - whole[1]
        window.paste(layer.crop((x, y, x + width, y + height)), (left, top))
    return window


class Painter:
    def __init__(self, survey: Survey, layer: Any) -> None:
        from PIL import ImageDraw

        self._survey, self._layer, self._draw = survey, layer, ImageDraw.Draw(layer)

    def widget(self, path: str, kind: str, text: str) -> None:
        survey, (width, height) = self._survey, self._layer.size
        if image := survey.image_of(path):
            self._image(image, (0, 0, width, height))
        if kind == "TButton" or survey.option(path, "relief") not in ("", "flat"):
            self._draw.rectangle((0, 0, width - 1, height - 1), outline=_EDGE)
        if text:
            bottom = min(height, 20) if kind.endswith("frame") else height
            colour = survey.colour_of(path, kind, "foreground") or _INK
            self._text(text, survey.option(path, "font"), colour, (0, 0, width, bottom))

    def canvas(self, path: str) -> None:
        text_of = self._survey.text_of
        corner = [float(text_of(path, name, 0)) for name in ("canvasx", "canvasy")]
        for item in text_of(path, "find", "all").split():
            edges, points = (
                [
                    float(number) - corner[place % 2]
                    for place, number in enumerate(text_of(path, name, item).split())
                ]
                for name in ("bbox", "coords")
            )
            if edges:  # or it is hidden
                self._item(path, item, edges, points)

    def _item(self, path: str, item: str, edges: list[float], points: list[float]) -> None:
        survey, draw = self._survey, self._draw

        def option(name: str) -> str:
            return survey.text_of(path, "itemcget", item, f"-{name}")

        kind = survey.text_of(path, "type", item)
        fill, outline = survey.colour(option("fill")) or None, survey.colour(option("outline")) or None
        width = round(float(survey.text_of("winfo", "fpixels", path, option("width")) or 1))
        if kind == "text" and fill:
            self._text(option("text"), option("font"), fill, edges)
        elif kind == "image" and option("image"):
            self._image(option("image"), edges)
        elif kind == "line" and fill:
            draw.line(points, fill, max(width, 1))
        elif kind == "polygon" and len(points) >= 6 and (fill or outline):
            draw.polygon(points, fill, outline, width)
        elif kind in ("rectangle", "oval", "arc") and (fill or outline):
            half = width // 2 if outline else 0  # Tk's outline lies astride the edge
            box = points[0] - half, points[1] - half, points[2] + half, points[3] + half
            if kind != "arc":
                (draw.rectangle if kind == "rectangle" else draw.ellipse)(box, fill, outline, width)
                return
            start = -float(option("start"))
            angles = sorted((start, start - float(option("extent"))))
            if option("style") == "arc":
                draw.arc(box, angles[0], angles[1], outline, width)
            else:
                draw.pieslice(box, angles[0], angles[1], fill, outline, width)

    def _text(self, text: str, font: str, colour: str, edges: Any) -> None:
        from PIL import ImageFont

        line = self._survey.text_of("font", "metrics", font or "TkDefaultFont", "-linespace")
        if (size := max(1, int(line or 16) * 4 // 5)) not in _fonts:
            _fonts[size] = ImageFont.load_default(size)
        middle = (edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2
        self._draw.text(middle, text.expandtabs(), colour, _fonts[size], "mm", align="center")

    def _image(self, name: str, edges: Any) -> None:
        import io

        from PIL import Image

        if data := self._survey.image_data(name, "png"):
            image = Image.open(io.BytesIO(data)).convert("RGBA")
            corner = (edges[0] + edges[2] - image.width) // 2, (edges[1] + edges[3] - image.height) // 2
            self._layer.paste(image, tuple(map(int, corner)), image)
