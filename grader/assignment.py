"""An assignment: what `assignment.toml` may say."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..engine import State
from ..engine.game_files import game_file, game_from
from ..engine.games import start_of
from ..sandbox.bots.conditions import NO_TOTAL, Conditions
from ..sandbox.limits import Limits
from .deadline import Deadline

FORMAT = 1
ANY = "any"  # as the value of a game option: left to the student

Points = Annotated[float, Meta(ge=0, le=1_000_000)]


class Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of the file. A misspelt key is an error."""


class ProgramSettings(Table, frozen=True, kw_only=True):
    language: Literal["", "python", "java", "command"] = ""
    main: str = ""
    packages: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()  # modules, packages and classes that may not be imported
    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # documents to collect, as glob patterns
    # What the class is graded with. They choose nothing: the self-check warns a student whose own is newer.
    python: Annotated[str, Meta(pattern=r"^(3\.[1-9][0-9])?$")] = ""
    jdk: Annotated[int, Meta(ge=0, le=99)] = 0


class StatedDialect(Table, frozen=True, kw_only=True):
    """How to read a console program. It is tried first, and is still confirmed by probing."""

    opening: tuple[str, ...] | None = None
    computer: tuple[str, ...] | None = None  # the opening that leads to a game against the program
    move: str = ""
    again: tuple[str, ...] = ()
    players: tuple[str, str] | None = None
    win: tuple[str, ...] = ()
    lose: tuple[str, ...] = ()
    tie: tuple[str, ...] = ()


class Requirements(Table, frozen=True, kw_only=True):
    """What is stricter than the default. In wording, {player} is 1 or 2 and {mark} is the side's name."""

    new_game: bool = False
    two_players: bool = False
    x_first: bool = False
    turn: str = ""
    refusal: str = ""
    win: str = ""
    tie: str = ""


class AiSettings(Table, frozen=True, kw_only=True):
    """What ai.strength asks for, and how many moves of both sides ai.tactics looks ahead."""

    opponent: str = "easy"
    share: Annotated[float, Meta(gt=0, le=1)] = 0.6
    games: Annotated[int, Meta(ge=1, le=1_000)] = 20
    depth: Annotated[int, Meta(ge=1, le=6)] = 4


class Criterion(Table, frozen=True, kw_only=True):
    name: str
    points: Points
    checks: tuple[str, ...] = ()
    extra: bool = False
    manual: bool = False
    default: Points | None = None  # a manual criterion's points, until a person gives others
    partial: bool = False


class OwnScript(Table, frozen=True, kw_only=True):
    """One of the instructor's games. A move that must be refused is written with a `!` before it."""

    name: str = ""
    moves: str | tuple[str | int, ...]
    hidden: bool = False
    points: Points = 1

    @property
    def check(self) -> str:
        return "script." + "-".join(self.name.lower().split())


class Assignment(Table, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str = ""
    title: str = ""
    game: str
    door: Literal["console", "window", "api", "clicks", "bot"] = "console"
    seed: int = 1
    every_position: bool = True  # in a game small enough; otherwise targeted and seeded scripts
    options: dict[str, Any] = {}
    variants: tuple[dict[str, Any], ...] = ()  # further sets of options, each laid over those
    program: ProgramSettings = ProgramSettings()
    limits: Limits = Limits()
    require: Requirements = Requirements()
    ai: AiSettings = AiSettings()
    dialect: StatedDialect = StatedDialect()
    dialects: dict[str, StatedDialect] = {}  # by student
    deadline: Deadline = Deadline()
    criteria: tuple[Criterion, ...] = ()
    scripts: tuple[OwnScript, ...] = ()
    hidden_points: Points = 0  # in the students' copy: the points of the scripts that were left out
    # Not keys of the file:
    files: dict[str, bytes] = {}  # the assignment's folder, so that a job can carry it
    explore: bool = False  # also hunt for faults that depend on history, for no points

    @property
    def rubric(self) -> tuple[Criterion, ...]:
        """The criteria, then one for each of the instructor's scripts."""
        own = (Criterion(name=s.name, points=s.points, checks=(s.check,)) for s in self.scripts)
        return (*self.criteria, *own)

    @property
    def checks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(check for criterion in self.rubric for check in criterion.checks))

    @property
    def max_score(self) -> float:
        return sum(criterion.points for criterion in self.rubric if not criterion.extra)

    @property
    def rules(self) -> type[State]:
        """The game's class: one that is known by name, or that of a file in the folder."""
        file = game_file(self.game)
        return game_from(self.game, self.files[file.path] if file else b"")

    def conditions(self) -> Conditions:
        """Those of its bots, in grading and in a tournament, where there is no budget for all the games."""
        file, limits = game_file(self.game), replace(self.limits, total_seconds=NO_TOTAL)
        packages, source = tuple(sorted(set(self.program.packages))), self.files[file.path] if file else b""
        return Conditions(self.game, self.options, limits, packages=packages, source=source)

    def leaves(self, option: str) -> bool:
        """Whether each program may choose this option of the game."""
        return self.options.get(option) == ANY

    def start(self, **chosen: Any) -> State:
        """The game's first position, with any options that the student has chosen."""
        fixed = {key: value for key, value in self.options.items() if value != ANY}
        return start_of(self.rules, **(fixed | chosen))
