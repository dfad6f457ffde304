"""Reading a game's past."""

from msgspec.structs import replace

from hexstride.frame.panels import LogEntry
from hexstride.model.journal import Event, Game, Record
from hexstride.model.messages import Message
from hexstride.projection.log import log_of


class History:
    """Answers questions about a game's journal, so that the window need not know how it is kept."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def length(self) -> int:
        """This is the number of records, counting the one for the start."""
        return len(self._game.records)

    @property
    def latest(self) -> Record:
        return self._game.records[-1]

    @property
    def latest_took_stairs(self) -> bool:
        said = (event.message for event in self.latest.events)
        return any(isinstance(each, Message) and each.code.startswith("stairs.comes-out") for each in said)

    @property
    def previous(self) -> Record | None:
        return self._game.records[-2] if self.length > 1 else None

    @property
    def before_preparing(self) -> Record:
        """This is the latest record that was not made while the referee was preparing."""
        return self._game.records_for("players")[-1]

    @property
    def length_when_posted(self) -> int:
        """This is how many of the records the players' last snapshot covered."""
        return min(self._game.posted, self.length)

    def mark_posted(self) -> None:
        self._game.posted = self.length

    def events_since(self, length: int) -> list[Event]:
        """Return all that has happened since the history had that length, secrets included."""
        return [event for record in self._game.records[length:] for event in record.events]

    def log(self, most: int, *, since: int = 0) -> tuple[LogEntry, ...]:
        """Return up to that many of the newest lines of the referee's log, since the history had that length."""
        records = self._game.records
        return log_of(records[since:] if since else records, self._game.pictures, most)

    def log_of_latest(self) -> tuple[LogEntry, ...]:
        """Return the lines of the referee's log that the latest order wrote, newest first.

        A note that is announced is left out, since a notice says it. So are the moves of those who follow in a march.
        """
        moves = [] if self.latest.encounter.fight else [event for event in self.latest.events if event.route]
        events = tuple(
            event
            for event in self.latest.events
            if not (event.announced and event.kind == "note") and not (event.route and event in moves[1:])
        )
        return log_of([replace(self.latest, events=events)], self._game.pictures, len(events))

    def copy_of_game(self) -> Game:
        """Return the game as it is now. Later orders do not change the copy."""
        return Game(list(self._game.records), self._game.pictures)
