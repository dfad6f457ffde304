"""What programs are promised. It is thin, so that all behind it stays free to change."""

import os
from typing import Any, get_args

from hexstride.commands.dispatch import View
from hexstride.engine.targeting import TargetReport
from hexstride.errors import FileError
from hexstride.movement.mover import Spot
from hexstride.session import opening, session
from hexstride.session.results import Charge, Outcome

__all__ = ["Charge", "FileError", "Outcome", "Session", "Spot", "TargetReport", "load"]


class Session:
    """A game in play, with its past. Get one from `load`."""

    __slots__ = ("_game",)

    def __init__(self, game: session.Session) -> None:
        self._game = game

    def info(self, view: View = "referee") -> dict[str, Any]:
        """The state of the game as the referee or the players know it, in plain values that JSON can hold."""
        return self._game.info(_known(view))

    def reach(self, token: str, view: View = "referee") -> list[Spot]:
        """Everywhere that the token may stop with the points it has left. Raises `KeyError` for an unknown one."""
        return self._game.reach(token, _known(view))

    def target(self, token: str, other: str, view: View = "referee") -> TargetReport:
        """The distance, sight, cover and flanking from one token to another. Raises `KeyError` for an unknown one."""
        return self._game.target(token, other, _known(view))

    def do(self, order: str, view: View = "referee") -> Outcome:
        """Carry out an order, such as "Ann move F7". One that is refused changes nothing, and says why."""
        return self._game.do(order, _known(view))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game, with its past. Raises `FileError`, and then the old file is whole."""
        self._game.save(path)


def load(path: str | os.PathLike[str]) -> Session:
    """Open a save, a scenario, a picture or another tool's map. Raises `FileError`."""
    return Session(opening.load(path))


def _known(view: View) -> View:
    """A misspelt "players" must never get the referee's answers."""
    if view not in get_args(View):
        raise ValueError(f'view must be "referee" or "players", not {view!r}')
    return view
