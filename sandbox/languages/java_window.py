"""Starts a Java program whose window is to be clicked. The host's part for windows is compiled when first needed."""

import html
import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from ..limits import Cause, Ending, Limits
from ..process import Launch
from ..program import Files, Program
from ..system.windows_names import for_the_jvm
from .java import BY_HAND, Java
from .jdk import SOURCES, Jdk, copied_to, java_kit, keep_archives, make_jar, run_in, trial_settings

_HOW_TO_GET_FONTS = (
    "On Debian or Ubuntu: apt install fontconfig fonts-dejavu-core libfreetype6 libharfbuzz0b."
)
_NO_FONTS = (
    f"Java can't draw text on this computer, which lacks fonts or their libraries. {_HOW_TO_GET_FONTS}"
)
_WITHOUT_APPLETS = 26  # the first such JDK
_APPLET_SIZE = {"width": 800, "height": 600}
_EXPORTS = [
    f"--add-exports={package}=ALL-UNNAMED"
    for package in (
        "java.base/jdk.internal.misc",
        *(
            f"java.desktop/{name}"
            for name in ("java.awt.peer", "sun.awt", "sun.awt.image", "sun.font", "sun.java2d")
        ),
    )
]
_OPTIONS = [
    *_EXPORTS,
    *(f"--add-opens=java.desktop/{name}=ALL-UNNAMED" for name in ("java.awt", "javax.swing")),
    *(f"-Dswing.{name}laf=javax.swing.plaf.metal.MetalLookAndFeel" for name in ("default", "system")),
    "-Dswing.bufferPerWindow=false",
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",  # a parallel stream leaves no thread behind
]
_APPLET_TAG = re.compile(r"<applet\b([^<>]*)>((?:[^<]|<(?!/?applet\b))*)", re.IGNORECASE)
_SWING_FIELD = re.compile(rb"\bJ[A-Z]\w+ +(\w+);")
_ASSIGNED = re.compile(rb"\b(\w+)\s*=(?!=)")
_PARAM_TAG = re.compile(r"<param\b([^<>]*)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")


class JavaWindow:
    def __init__(self, java: Java, program: Program, limits: Limits) -> None:
        self._java, self._program, self._limits = java, program, limits

    def prepare(self) -> Ending | None:
        if failure := self._java.build(None) if self._java.is_opened_by_hand else self._java.prepare():
            return failure
        jar = self._java.kit / "window.jar"
        if not jar.exists():
            kit = java_kit(self._java.jdk)
            if said := _add_to_kit(self._java.jdk, kit):
                message = f"Our stand-in for the screen doesn't work on JDK {self._java.jdk.release}: {said}"
                return Ending(Cause.UNSUPPORTED, message)
            if not jar.exists():  # the program runs as another user, from a copy
                shutil.copy(kit / jar.name, jar)
                jar.chmod(0o644)
        return None

    def launch(self) -> Launch:
        launch = self._java.launch("window", _OPTIONS)
        return replace(launch, overhead_mb=launch.overhead_mb + 64)

    def settings(self) -> dict[str, object]:
        page = _page(self._program.files, self._program.main) if self._java.is_applet else None
        return self._java.settings() | {
            "applet": page,
            "by_hand": BY_HAND.message if self._java.is_opened_by_hand else None,
            "has_form": _has_form(self._program.files),
            "no_fonts": _NO_FONTS,
            "wall_seconds": self._limits.wall_seconds,
        }


def _has_form(files: Files) -> bool:
    """IntelliJ's designer fills in a class's widgets as it compiles, so the source never gives them a value."""
    for path, data in files.items():
        declared = set(_SWING_FIELD.findall(data)) if path.endswith(".java") else set()
        if declared and declared.isdisjoint(_ASSIGNED.findall(data)):
            return True
    return False


def _page(files: Files, main: str) -> dict[str, object]:
    """What an `<applet>` tag in a web page or a comment gives. One that names the class comes first."""
    texts = (
        data for path, data in sorted(files.items()) if path.lower().endswith((".html", ".htm", ".java"))
    )
    tags = [
        (_attributes(head), body)
        for data in texts
        for head, body in _APPLET_TAG.findall(data.decode("latin-1"))
    ]
    tags.sort(key=lambda tag: main.rpartition(".")[2] not in re.split(r"[./]", tag[0].get("code", "")))
    given, body = tags[0] if tags else ({}, "")
    parameters = [_attributes(head) for head in _PARAM_TAG.findall(body)]
    sizes = {
        side: re.fullmatch(r"([1-9][0-9]{1,3})(px)?", given.get(side, "").strip()) for side in _APPLET_SIZE
    }
    return {
        **{side: int(size[1]) if size else _APPLET_SIZE[side] for side, size in sizes.items()},
        "parameters": given | {each.get("name", "").lower(): each.get("value", "") for each in parameters},
    }


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}


def _add_to_kit(jdk: Jdk, kit: Path) -> str:
    """Makes window.jar and its archive, unless they are there. Gives what javac said if it fails."""
    if (kit / "window.jar").exists():
        return ""
    sources = [*sorted((SOURCES / "window").glob("*.java")), SOURCES / "sample" / "SampleWindow.java"]
    if jdk.version >= _WITHOUT_APPLETS:
        sources = [path for path in sources if path.stem != "Applets"]
    with tempfile.TemporaryDirectory(dir=kit) as folder:
        work = Path(folder)
        options = [*_EXPORTS, "-XDignore.symbol.file", "-cp", for_the_jvm(kit / "host.jar", work), "-d", "."]
        compiled = run_in(work, [*jdk.compiler(), *options, *copied_to(work, sources)])
        if compiled.returncode:
            return (compiled.stdout + compiled.stderr).decode(errors="replace").strip()[:1000]
        if make_jar(work, kit / "window.jar"):
            settings = trial_settings(work, "window", "SampleWindow") | {
                "most_windows": 9,
                "wall_seconds": 60,
            }
            take = {"gestures": [{"verb": "click", "x": 9, "y": 40}, {"verb": "press", "text": "OK"}]}
            command = jdk.host(kit, work, *_OPTIONS, "-XX:ArchiveClassesAtExit=window.jsa", part="window")
            run_in(work, command, settings, {"takes": [take, take], "shots": {"pictures": True}})
            keep_archives(work, kit)
    return ""
