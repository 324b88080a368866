"""Pictures."""

from . import _core
from .requests import Dice, Option, request


class Board:
    """A position that draws itself in a notebook, with a play of the dice as arrows."""

    def __init__(
        self, position: str, dice: Dice | None = None, play: str | None = None, **rules: Option
    ) -> None:
        self.position = position
        self.svg = _core.picture(request(position=position, dice=dice, play=play, **rules))

    def __repr__(self) -> str:
        return f"Board({self.position!r})"

    def _repr_svg_(self) -> str:
        return self.svg
