"""An engine for Greek backgammon: Portes, Plakoto and Fevga.

    >>> import tavli
    >>> tavli.Engine().rate("portes", "31").plays[0].play
    '8/5 6/5'

Keywords and fields have the names of the commands' options and JSON keys. Bad input raises
ValueError with the command's message.
"""

from ._core import version as __version__
from .answers import Analysis, Answer, Chances, MatchResult, Moves, Play, RatedPlay
from .board import Board
from .engine import Engine, Player
from .files import read_selfplay, save_model
from .game import Game

__all__ = [
    "Analysis",
    "Answer",
    "Board",
    "Chances",
    "Engine",
    "Game",
    "MatchResult",
    "Moves",
    "Play",
    "Player",
    "RatedPlay",
    "__version__",
    "read_selfplay",
    "save_model",
]
