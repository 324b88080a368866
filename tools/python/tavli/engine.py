"""Rating, rolling out, analysing and measuring."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _core
from .answers import Analysis, Answer, MatchResult, Moves, Play
from .requests import Dice, Option, request

Source = str | os.PathLike[str]

Player = Source | Callable[[Moves], Play | str]
"""As the command takes one, or a function from a turn's legal plays to the one that it makes."""

_MAX_RECORD_BYTES = 16 << 20


def _batch(positions: Iterable[str]) -> tuple[str, ...]:
    if isinstance(positions, str):
        raise TypeError("positions is a list of them, not one")
    return tuple(positions)


def _name(player: Player) -> str:
    if callable(player):
        return f"function,name={getattr(player, '__name__', type(player).__name__)}"
    return os.fspath(player)


def _function(player: Player) -> Callable[[str], str] | None:
    if not callable(player):
        return None
    choose = player
    return lambda question: str(choose(Moves.parse(question)))


class Engine:
    """Any number of threads may use one. Its work runs without Python's lock, and Ctrl-C stops it.

    Every method also takes the rule options, such as hit_and_run=True, and its command's others.
    """

    def __init__(self, model: Source | Sequence[Source] = (), threads: int | None = None) -> None:
        """`model` is as for --model, one or several; by default, the user's everyday models."""
        sources = [model] if isinstance(model, (str, os.PathLike)) else model
        self._engine = _core.Engine([os.fspath(source) for source in sources], threads)

    def moves(self, position: str, dice: Dice | None = None, **options: Option) -> Moves:
        """Every legal play, each result once."""
        return Moves.parse(self._call("moves", position=position, dice=dice, **options))

    def rate(
        self,
        position: str,
        dice: Dice | None = None,
        *,
        ply: int | None = None,
        top: int | None = None,
        play: str | Sequence[str] = (),
        **options: Option,
    ) -> Answer:
        """The chances of the side on roll, or with dice its plays, the best first."""
        options.update(position=position, dice=dice, ply=ply, top=top, play=play)
        return Answer.parse(self._call("rate", **options))

    def rollout(
        self,
        position: str,
        dice: Dice | None = None,
        *,
        trials: int | None = None,
        seed: int | None = None,
        **options: Option,
    ) -> Answer:
        """The same by playing games out."""
        options.update(position=position, dice=dice, trials=trials, seed=seed)
        return Answer.parse(self._call("rollout", **options))

    def analyse(
        self, file: Source | None = None, *, record: str | bytes | None = None, **options: Option
    ) -> Analysis:
        """A record in a `file`, or its text. Each of its `problems` is also given as a warning."""
        if (file is None) == (record is None):
            raise ValueError("give a file or a record")
        if file is not None:
            options.setdefault("name", os.fspath(file))
            with Path(file).open("rb") as stream:
                record = stream.read(_MAX_RECORD_BYTES + 1)
        data = record.encode() if isinstance(record, str) else record
        analysis = Analysis.parse(self._engine.call("analyse", request(**options), data))
        for problem in analysis.problems:
            warnings.warn(f"line {problem.line}: {problem.message}", stacklevel=2)
        return analysis

    def match(self, first: Player, second: Player, **options: Option) -> MatchResult:
        """Takes game, games, to, matches, sprt, movetime, no_luck and seed."""
        text = request(players=[_name(first), _name(second)], **options)
        return MatchResult.parse(self._engine.match(text, [_function(first), _function(second)]))

    def evaluate(self, positions: Iterable[str], **rules: Option) -> NDArray[np.float32]:
        """A row for each at 0 ply, for the side on roll: win1, win2, lose1, lose2 and tie."""
        return self._engine.evaluate(_batch(positions), request(**rules))

    def inputs(self, positions: Iterable[str], **rules: Option) -> NDArray[np.float32]:
        """A row of the network's inputs for each. They must be of one game."""
        return self._engine.inputs(_batch(positions), request(**rules))

    def _call(self, command: str, **options: Option) -> str:
        return self._engine.call(command, request(**options), None)
