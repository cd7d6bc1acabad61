"""What the play page may use to run a student's own program for a person."""

from .doors.api.snakes.class_files import find_class_files
from .doors.api.snakes.student_game import StudentGame
from .doors.clicks.lab import find_lab, lab_game
from .doors.clicks.view import Act, View
from .doors.clicks.window import open_window
from .suites.maze import maze_files

__all__ = [
    "Act",
    "StudentGame",
    "View",
    "find_class_files",
    "find_lab",
    "lab_game",
    "maze_files",
    "open_window",
]
