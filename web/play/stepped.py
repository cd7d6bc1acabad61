"""The tables of Life and the maze, which are set up by clicks and then step or run."""

from dataclasses import replace

from ...agents.runners import RUNNERS, run_maze
from ...agents.session import Session
from ...engine import BoardmarkError, State, new_game
from ...engine.life import Life
from ...engine.life_files import read_pattern
from ...engine.maze_walls import Walls, generate_maze, read_maze
from ...engine.stepped import STEP
from ..pictures import LifePicture, MazePicture
from .game import FileTable, require_drawable
from .view import Action, Board, Control, View

_SIZES = {f"{side} × {side}": side for side in (11, 21, 31, 51)}


class SteppedTable(FileTable):
    pause = 120  # milliseconds between the ticks of a run

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.running = False

    def restart(self, start: State | None = None) -> None:
        self.running = False
        self.session.new_game(start)

    def on_new(self, action: Action) -> None:
        self.restart()

    def on_undo(self, action: Action) -> None:
        self.running = False
        super().on_undo(action)

    def on_step(self, action: Action) -> None:
        self.running = False
        self.require_a_persons_turn()
        self.play(STEP)

    def on_run(self, action: Action) -> None:
        self.require_a_persons_turn()
        self.running = True

    def on_stop(self, action: Action) -> None:
        if self.running:
            self.session.log.append(f"Stopped. {self.session.status}")
        self.running = False

    def steps_a_tick(self) -> int:
        return 1

    def on_tick(self, action: Action) -> None:
        for _ in range(self.steps_a_tick()):
            if self.running:
                self.play(STEP)
                self.running = not self.session.state.game_over()

    def view(self) -> View:
        view = super().view()
        run = Control("run", "Run", "toggle", on=self.running)
        view.controls[:0] = [Control("step", "Step", "primary"), run, Control("stop", "Stop")]
        view.tick = self.pause if self.running else None
        return view

    def side(self, action: Action) -> int:
        if action.value not in _SIZES:
            raise BoardmarkError("that size isn't on offer")
        return _SIZES[action.value]


class LifeTable(SteppedTable):
    """Odd generations are drawn in the left grid, and even ones in the right."""

    def on_click(self, action: Action) -> None:
        if self.session.moves:
            raise BoardmarkError("only the first generation can be changed. New Game goes back to it")
        if action.board:
            raise BoardmarkError("the first generation goes in the other grid")
        self.restart(self.session.start.toggled(action.row, action.column))

    def require_a_persons_turn(self) -> None:
        if not self.session.start.population:
            raise BoardmarkError("no cell is alive yet. Click some in the first grid")
        super().require_a_persons_turn()

    def on_clear(self, action: Action) -> None:
        self.restart(Life.of_runs(self.session.start.rows, self.session.start.columns, ()))

    def on_size(self, action: Action) -> None:
        self.restart(new_game(Life.name, rows=self.side(action), columns=self.side(action), alive=[]))

    def load(self, data: bytes, name: str) -> None:
        life = read_pattern(data, name)
        require_drawable(life.rows, life.columns)
        self.restart(life)

    def fill(self, view: View) -> None:
        state, before = self.session.state, self.session.before
        picture = LifePicture(state.rows, state.columns)
        for life in (state, before or replace(state, cells=0, generation=2)):
            grid = life.grid
            board = Board.of(picture, picture.pieces(grid), grid, count_from=0)
            board.caption, board.faded = f"Generation {life.generation}", life is not state
            view.boards.insert(1 - life.generation % 2, board)
        if not before:
            view.status = f"Generation 1: {state.population:,} alive."
            view.messages = ["Click cells in the first grid, then press Step or Run."]
        view.settings = [
            *self.file_controls("patterns"),
            Control("size", "Empty grid", "select", options=list(_SIZES)),
            Control("clear", "Clear"),
        ]


class MazeTable(SteppedTable):
    pause = 40

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        maze = session.start
        routes = (name for name, run in RUNNERS.items() if run(maze.walls, maze.start) == maze.route)
        self.runner = next(routes, "backtrack")

    def _enter(self, walls: Walls, start: tuple[int, int] | None = None) -> None:
        require_drawable(walls.rows, walls.columns)
        self.restart(run_maze(walls, start or walls.centre(), self.runner))

    def steps_a_tick(self) -> int:
        """So that any run takes seconds."""
        return 1 + len(self.session.start.route) // 150

    def on_click(self, action: Action) -> None:
        self._enter(self.session.start.walls, (action.row, action.column))

    def on_runner(self, action: Action) -> None:
        self.restart(run_maze(self.session.start.walls, self.session.start.start, action.value))
        self.runner = action.value

    def on_size(self, action: Action) -> None:
        self._enter(
            generate_maze(self.side(action), self.side(action), f"{self.session.seed} {self.session.games}")
        )

    def load(self, data: bytes, name: str) -> None:
        self._enter(read_maze(data, name))

    def fill(self, view: View) -> None:
        state = self.session.state
        picture = MazePicture(state.walls.rows, state.walls.columns)
        board = Board.of(picture, picture.position(state), state.grid, count_from=0)
        for note, (row, column) in (("start", state.start), ("mouse", state.position)):
            board.notes[row * state.walls.columns + column] = note
        view.boards = [board]
        if not (self.session.moves or state.game_over()):
            view.status = "Click an open cell to start there, then Step or Run."
        view.settings = [
            Control("runner", "Runner", "select", self.runner, list(RUNNERS)),
            Control("size", "Make a maze", "select", options=list(_SIZES)),
            *self.file_controls("mazes"),
        ]
