"""Reads what one Tk window holds, as the widgets of a still."""

from __future__ import annotations

from .panes import clipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_KINDS = {
    **dict.fromkeys(("Button", "TButton"), "button"),
    **dict.fromkeys(
        ("Label", "TLabel", "Message", "Labelframe", "TLabelframe", "Menubutton", "TMenubutton"), "label"
    ),
    **dict.fromkeys(("Entry", "TEntry", "Spinbox", "TSpinbox", "TCombobox"), "field"),
    **dict.fromkeys(("Checkbutton", "TCheckbutton", "Radiobutton", "TRadiobutton"), "option"),
    "Text": "area",
}
_CLICKS = ("<Button-1>", "<ButtonRelease-1>", "<Button>", "<ButtonRelease>")
_NO_BOX = 0, 0, 0, 0
_ROOMIER = 1.5  # our fonts may make a window's contents so many times as large as they are at home
_LINE = 20  # pixels


class Survey:
    def __init__(self, tcl: Any, top: str, size: tuple[int, int], ids: dict[object, int]) -> None:
        self._tcl, self._call, self._ids, self._top = tcl, tcl.call, ids, top
        self.widgets: list[dict] = []
        self.layers: list[
            tuple
        ] = []  # from the bottom up: each path, class, whole box, and box as far as it shows
        self.paths: dict[int, str] = {}
        self.commands: dict[int, list[tuple]] = {}  # what uses each item of a menu or list
        self._colours: dict[str, str] = {}
        self._checksums: dict[str, str] = {}
        self._size, self._below = size, size[1]
        self._visit(top, str(self._call("winfo", "class", top)), (0, 0, *size), (0, 0, *size))
        self._add_menu(self.option(top, "menu"), "menu")

    def at(self, x: int, y: int) -> tuple[str, int, int]:
        """The widget on top there, and its corner."""
        path, _, whole, _ = next(each for each in reversed(self.layers) if clipped((x, y, 1, 1), each[3]))
        return path, whole[0], whole[1]

    def option(self, path: str, name: str) -> str:
        return self.text_of(path, "cget", f"-{name}")

    def text_of(self, *words: object) -> str:
        """What a command gives, as Tcl would show it. Empty if it fails."""
        try:
            value = self._call(words)
        except Exception:
            return ""
        return str(self._call("format", "%s", value) if isinstance(value, tuple) else value)

    def colour(self, name: str) -> str:
        if name and name not in self._colours:
            parts = self.text_of("winfo", "rgb", ".", name).split()
            self._colours[name] = "#" + "".join(f"{int(part) >> 8:02x}" for part in parts or (0, 0, 0))
        return name and self._colours[name]

    def colour_of(self, path: str, kind: str, name: str) -> str:
        colour = self.option(path, name)
        if not colour and kind.startswith("T"):
            colour = self.text_of("ttk::style", "lookup", self.option(path, "style") or kind, f"-{name}")
        return self.colour(colour)

    def image_of(self, path: str) -> str:
        return self.option(path, "image").partition(" ")[0]

    def image_data(self, image: str, form: str) -> bytes:
        """Empty for a bitmap, a blank image or one that is gone."""
        try:
            data = self._call(image, "data", "-format", form)
        except Exception:
            return b""
        return data if isinstance(data, bytes) else b""

    def _visit(self, path: str, kind: str, whole: tuple, box: tuple) -> None:
        children = [
            (child, str(self._call("winfo", "class", child)), place, shown)
            for child, (x, y, width, height) in self._placed_in(path)
            if (shown := clipped(place := (whole[0] + x, whole[1] + y, width, height), box))
        ]
        self.layers.append((path, kind, whole, box))
        self._add(path, kind, box, bool(children))
        if kind == "Canvas":
            self._add_texts(path, whole, box)
        for number, child in enumerate(children):
            left, top, width, height = child[3]
            if not any(
                x <= left and y <= top and x + w >= left + width and y + h >= top + height
                for _, _, _, (x, y, w, h) in children[number + 1 :]
            ):
                self._visit(*child)
        if kind not in _KINDS or kind.endswith("frame"):
            self._add_crowded_out(path, {child[0] for child in children})

    def _add_crowded_out(self, parent: str, shown: set[str]) -> None:
        """Labels and buttons for which a window of a fixed size has no room here. They stand below its edge."""
        held = (self._tcl.splitlist(self._call(manager, "slaves", parent)) for manager in ("pack", "grid"))
        for path in (str(each) for slaves in held for each in slaves if str(each) not in shown):
            wanted = (self._call("winfo", side, self._top) for side in ("reqwidth", "reqheight"))
            if any(length > _ROOMIER * given for length, given in zip(wanted, self._size, strict=True)):
                return
            name = str(self._call("winfo", "class", path))
            is_a_child = str(self._call("winfo", "parent", path)) == parent
            if is_a_child and _KINDS.get(name) in ("label", "button") and self.option(path, "text").strip():
                self._add(path, name, (0, self._below, self._size[0], _LINE), False)
                self.commands[self._ids[path]] = [(path, "invoke") if _KINDS[name] == "button" else ("list",)]
                self._below += _LINE
            if is_a_child:
                self._add_crowded_out(path, set())

    def _placed_in(self, path: str) -> Iterator[tuple[str, list[int]]]:
        """Each child that is mapped, with its box. A menu bar is mapped too, but above the window's own area."""
        call = self._call
        for child in map(str, self._tcl.splitlist(call("winfo", "children", path))):
            shows = call("winfo", "ismapped", child) and str(call("winfo", "class", child)) != "Menu"
            if shows and str(call("winfo", "toplevel", child)) == self._top:
                size, x, y = str(call("winfo", "geometry", child)).split("+")
                yield child, [int(x), int(y), *map(int, size.split("x"))]

    def _box_of(self, canvas: str, item: object) -> list[int]:
        """Empty if it is hidden."""
        edges = [int(edge) for edge in self.text_of(canvas, "bbox", item).split()]
        x, y = (int(self._call(canvas, name, 0)) for name in ("canvasx", "canvasy"))
        return edges and [edges[0] - x, edges[1] - y, edges[2] - edges[0], edges[3] - edges[1]]

    def _new(self, key: object, **facts: object) -> int:
        number = self._ids.setdefault(key, len(self._ids))
        self.widgets.append({"id": number, **facts})
        return number

    def _add(self, path: str, name: str, box: tuple, has_children: bool) -> None:
        kind, text, chosen = _KINDS.get(name, "panel"), "", False
        if kind in ("field", "area"):
            text = self.text_of(path, "get", *("1.0", "end-1c") * (kind == "area"))
        elif kind != "panel":
            text = self.option(path, "text")
        listens = self._listens(path, name) or (
            kind in ("button", "option") and bool(self.option(path, "command"))
        )
        if name.endswith("frame") and not text:
            kind = "panel"
        if kind == "panel" and has_children and not listens:
            return
        if kind == "option":
            value = self.option(path, "value" if "Radio" in name else "onvalue")
            chosen = self.text_of("set", f"::{self.option(path, 'variable')}") == value
        image = self.image_of(path) if kind in ("button", "label", "option") else ""
        if image and self.option(path, "compound") in ("none", "image"):
            text = ""
        enabled = kind == "panel" or self.option(path, "state") != "disabled"
        if name.startswith("T") and kind not in ("panel", "area"):
            enabled = self.text_of(path, "instate", "disabled") != "1"
        colours = (
            self.colour_of(path, name, "background"),
            self.colour_of(path, name, "foreground") * (kind != "panel"),
        )
        look = f"{colours[0]} {colours[1]} {image and self._checksum(image)}"
        facts = {"text": text, "look": look, "enabled": enabled, "chosen": chosen, "listens": listens}
        self.paths[self._new(path, kind=kind, box=box, **facts)] = path
        if name in ("Listbox", "TCombobox"):
            self._add_items(path, name == "Listbox", enabled)
        elif name.endswith("Menubutton"):
            self._add_menu(self.option(path, "menu"), "option", text)

    def _checksum(self, image: str) -> str:
        from zlib import crc32

        if image not in self._checksums:
            self._checksums[image] = f"{crc32(self.image_data(image, 'ppm') or image.encode()):08x}"
        return self._checksums[image]

    def _listens(self, path: str, name: str) -> bool:
        bound = [*self._tcl.splitlist(self._call("bind", path))]
        if path == self._top:
            bound += self._tcl.splitlist(self._call("bind", "all"))
        if name == "Canvas" and not any(click in bound for click in _CLICKS):
            items = self._tcl.splitlist(self._call(path, "find", "all"))
            tags = {
                str(tag) for item in items for tag in self._tcl.splitlist(self._call(path, "gettags", item))
            }
            bound += [event for tag in (*items, *tags) for event in self.text_of(path, "bind", tag).split()]
        return any(click in bound for click in _CLICKS)

    def _add_items(self, path: str, is_list: bool, enabled: bool) -> None:
        items = self._tcl.splitlist(
            self._call(path, *(("get", 0, "end") if is_list else ("cget", "-values")))
        )
        chosen = self.text_of(path, "curselection" if is_list else "current").split()
        for place, item in enumerate(items[:100]):
            facts = {"text": str(item), "enabled": enabled, "chosen": str(place) in chosen}
            choose = [(path, "selection", "clear", 0, "end"), (path, "selection", "set", place)]
            self.commands[self._new((path, place), kind="option", box=_NO_BOX, **facts)] = [
                *(choose if is_list else [(path, "current", place)]),
                ("event", "generate", path, "<<ListboxSelect>>" if is_list else "<<ComboboxSelected>>"),
            ]

    def _add_menu(self, menu: str, kind: str, shown: str = "", depth: int = 0) -> None:
        last = self.text_of(menu, "index", "end") if menu and depth < 5 else ""
        for place in range(int(last) + 1 if last.isdigit() else 0):
            sort = self.text_of(menu, "type", place)
            label, state, inner, variable, value = (
                self.text_of(menu, "entrycget", place, name)
                for name in (
                    "-label",
                    "-state",
                    "-menu",
                    "-variable",
                    "-value" if "radio" in sort else "-onvalue",
                )
            )
            if sort == "cascade":
                self._add_menu(inner, kind, shown, depth + 1)
            elif label:
                chosen = self.text_of("set", f"::{variable}") == value if variable else label == shown
                facts = {"text": label, "enabled": state != "disabled", "chosen": chosen, "listens": True}
                number = self._new((menu, place), kind="option" if variable else kind, box=_NO_BOX, **facts)
                self.commands[number] = [(menu, "invoke", place)]

    def _add_texts(self, canvas: str, whole: tuple, box: tuple) -> None:
        for item in self._tcl.splitlist(self._call(canvas, "find", "all")):
            if self._call(canvas, "type", item) != "text":
                continue
            text, fill = (self.text_of(canvas, "itemcget", item, name) for name in ("-text", "-fill"))
            if (
                text.strip()
                and fill
                and (at := self._box_of(canvas, item))
                and not self._is_covered(canvas, item)
            ):
                shown, look = (
                    clipped((whole[0] + at[0], whole[1] + at[1], *at[2:]), box),
                    f" {self.colour(fill)} ",
                )
                self.widgets += [
                    {"id": -1, "kind": "drawn", "box": shown, "text": text, "look": look}
                ] * bool(shown)

    def _is_covered(self, canvas: str, item: int) -> bool:
        """Whether a later solid shape lies over both of its ends."""
        edges = [int(edge) for edge in self.text_of(canvas, "bbox", item).split()]
        y, inset = (edges[1] + edges[3]) // 2, (edges[2] - edges[0]) // 8
        left, right = (
            self._tcl.splitlist(self._call(canvas, "find", "overlapping", x, y, x, y))
            for x in (edges[0] + inset, edges[2] - inset)
        )
        return item in left and any(
            other in right
            and self._call(canvas, "type", other) in ("rectangle", "oval", "polygon")
            and self.text_of(canvas, "itemcget", other, "-fill")
            and not self.text_of(canvas, "itemcget", other, "-stipple")
            for other in left[left.index(item) + 1 :]
        )
