"""How each game's board looks. A game with no picture of its own gets the plain one."""

from .connect4 import Connect4Picture
from .life import LifePicture
from .maze import MazePicture
from .nim import NimPicture
from .othello import OthelloPicture
from .picture import Picture
from .snakes import SnakesPicture
from .tictactoe import TicTacToePicture

_PICTURES = {
    picture.name: picture
    for picture in (
        TicTacToePicture,
        NimPicture,
        Connect4Picture,
        OthelloPicture,
        SnakesPicture,
        LifePicture,
        MazePicture,
    )
}


def picture_type(game: str) -> type[Picture]:
    return _PICTURES.get(game, Picture)
