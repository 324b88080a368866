"""The commands' JSON, with its keys as attributes."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from .board import Board

Self = TypeVar("Self", bound="Fields")


def _typed(value: Any, kind: Any) -> Any:
    if isinstance(value, list) and get_args(kind):
        return [_typed(item, get_args(kind)[0]) for item in value]
    if isinstance(value, dict) and get_origin(kind) is dict:
        return {key: _typed(item, get_args(kind)[1]) for key, item in value.items()}
    is_fields = isinstance(kind, type) and issubclass(kind, Fields)
    return kind(value) if is_fields else value


class Fields:
    """A field that the answer lacks has its default. `json` is the answer as it came."""

    _kinds: dict[str, Any] = {}

    def __init_subclass__(cls) -> None:
        cls._kinds = get_type_hints(cls)

    def __init__(self, answer: dict[str, Any]) -> None:
        self.json = answer
        for key, value in answer.items():
            setattr(self, key, _typed(value, self._kinds.get(key)))

    @classmethod
    def parse(cls: type[Self], text: str) -> Self:
        return cls(json.loads(text))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fields) and self.json == other.json

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={getattr(self, key)!r}" for key in self.json)
        return f"{type(self).__name__}({fields})"


class Chances(Fields):
    """They exclude each other, and add up to 1."""

    win1: float
    win2: float
    lose1: float
    lose2: float
    tie: float

    def __getitem__(self, outcome: str) -> float:
        return float(self.json[outcome])


class Rating(Fields):
    ply: int
    equity: float
    chances: Chances
    stderr: float | None = None
    match_chance: float | None = None
    match_chance_stderr: float | None = None


class Play(Fields):
    play: str
    after: str | None = None
    """The next position, with the other side on roll; None if the play ends the game."""
    ends: str | None = None
    asked: bool = False

    def __str__(self) -> str:
        return self.play


class RatedPlay(Play, Rating):
    pass


class Moves(Fields):
    position: str
    dice: str | None = None
    rules: list[str]
    plays: Sequence[Play] = ()
    xgid: str | None = None
    position_id: str | None = None
    note: str | None = None

    def _board(self, play: str | None) -> Board:
        rules = {name.replace("-", "_"): True for name in self.rules}
        return Board(self.position, self.dice, play, **rules)

    def _repr_svg_(self) -> str:
        return self._board(None).svg


class Answer(Moves, Rating):
    """Of a position, or with dice of its best play."""

    plays: Sequence[RatedPlay] = ()
    model: str
    trials: int | None = None

    def _repr_svg_(self) -> str:
        return self._board(self.plays[0].play if self.plays else None).svg


class Figures(Fields):
    decisions: int
    errors: int
    blunders: int
    equity_lost: float
    loss_per_decision: float
    performance_rating: float
    luck: float


class KindFigures(Figures):
    kind: str


class PlayerFigures(Figures):
    name: str
    by_game: dict[str, Figures]
    by_kind: list[KindFigures]


class Turn(Fields):
    game: int
    turn: int
    player: str
    position: str
    dice: str
    played: str
    kind: str
    loss: float


class Decision(Turn):
    luck: float
    plays: list[RatedPlay]


class Mistake(Turn):
    line: int
    best: str


class Problem(Fields):
    game: int
    line: int
    message: str


class Analysis(Fields):
    games: int
    turns: int
    ply: int
    rules: list[str]
    note: str
    players: list[PlayerFigures]
    decisions: list[Decision]
    mistakes: list[Mistake]
    problems: list[Problem]


class Tally(Fields):
    """For the first player."""

    games: int
    points_per_game: float
    stderr: float
    plain_points_per_game: float
    plain_stderr: float
    wins: int
    double_wins: int
    losses: int
    double_losses: int
    ties: int


class MatchResult(Tally):
    players: list[str]
    seed: int
    by_game: dict[str, Tally] = {}
    verdict: str | None = None
    match_share: float | None = None
    match_share_stderr: float | None = None
