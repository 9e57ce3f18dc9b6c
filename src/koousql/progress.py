"""How long work tells how far it is."""

from collections.abc import Callable
from typing import NamedTuple


class Phase(NamedTuple):
    name: str
    size: int
    unit: str

    def __str__(self) -> str:
        return self.name


# Called with a phase and the fraction of it that is done.
Progress = Callable[[Phase, float], None]
