"""Training data in, and models out."""

import os
from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from . import _core

Layers = Sequence[tuple[ArrayLike, ArrayLike]]
"""For each layer its weights, as [inputs, outputs], and its bias. ReLU lies between them."""


def read_selfplay(path: str | os.PathLike[str]) -> dict[str, NDArray[Any]]:
    """The arrays that `tavli selfplay` wrote, by name."""
    return _core.read_selfplay(os.fsencode(path))


def save_model(
    path: str | os.PathLike[str],
    game: str,
    layers: Layers,
    scout: Layers | None = None,
    *,
    force: bool = False,
) -> str:
    """Writes a model that tavli plays, and returns its hash.

    The layers lead from `Engine.inputs` to the logits of win1, win2, lose1, lose2 and tie. Without
    a scout a search looks at every reply, and is slower. `force` replaces a file.
    """
    return _core.save_model(os.fsencode(path), game, layers, scout, force)
