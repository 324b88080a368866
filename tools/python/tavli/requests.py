"""Keywords as the JSON that the engine takes."""

import json
from collections.abc import Sequence

import numpy as np

Dice = str | int | Sequence[int]
"""Such as "31", 31 or (3, 1)."""

Option = str | int | float | bool | Sequence[str] | Sequence[float] | None


def _plain(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    raise TypeError(f"an option cannot be a {type(value).__name__}")


def request(**options: object) -> str:
    return json.dumps(options, default=_plain)
