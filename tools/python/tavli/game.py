"""A game for one's own agents."""

import copy
from collections.abc import Sequence

from . import _core
from .answers import Moves, Play
from .board import Board
from .requests import Dice, Option, request


class Game:
    """One game, a turn at a time. Seat 0 starts, and the dice follow from the seed.

        game = Game("plakoto", seed=1)
        while not game.over:
            game.step(random.choice(game.plays))
    """

    def __init__(
        self, position: str, dice: Dice | None = None, *, seed: int | None = None, **rules: Option
    ) -> None:
        """`position` is a game's name, or any position of it; `dice` are the first roll."""
        self._game = _core.Game(request(position=position, dice=dice, seed=seed, **rules))
        self._rules = rules

    @property
    def position(self) -> str:
        """From the view of the side on roll."""
        return self._game.position()

    @property
    def dice(self) -> str:
        return self._game.dice()

    @property
    def seat(self) -> int:
        """Who is on roll: 0 or 1."""
        return self._game.seat()

    @property
    def points(self) -> int | None:
        """What seat 0 has won, from -2 to 2; None while the game goes on."""
        return self._game.points()

    @property
    def over(self) -> bool:
        return self.points is not None

    @property
    def plays(self) -> Sequence[Play]:
        """The legal ones. With no move there is one, a pass."""
        return Moves.parse(self._game.moves()).plays

    def step(self, play: Play | str) -> None:
        """Makes a play, and rolls the next dice."""
        self._game.step(str(play))

    def copy(self) -> "Game":
        """It has the same dice to come."""
        twin = copy.copy(self)
        twin._game = self._game.copy()
        return twin

    def record(self) -> str:
        """The game so far, as a .mat record."""
        return self._game.record()

    def _repr_svg_(self) -> str | None:
        return None if self.over else Board(self.position, self.dice, None, **self._rules).svg
