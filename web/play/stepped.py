"""The table of a game that is set up by clicks, and then steps or runs."""

from ...agents.session import Session
from ...engine import BoardmarkError, State
from ...engine.stepped import STEP
from .game import FileTable
from .view import Action, Control, View

SIZES = {f"{side} × {side}": side for side in (11, 21, 31, 51)}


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
        if action.value not in SIZES:
            raise BoardmarkError("that size isn't on offer")
        return SIZES[action.value]
