"""The story of a game, a turn at a time."""

from itertools import pairwise

from msgspec.structs import replace

from hexstride.commands.dispatch import View
from hexstride.frame.snapshot import ReportPage
from hexstride.model.journal import Game, Record
from hexstride.projection.captions import is_told, story_since, unannounced_changes
from hexstride.projection.cropping import box_of_the_action
from hexstride.projection.snapshot import snapshot_of
from hexstride.projection.wording import further_notes, receipt_in_words, rules_for, sentence

Turn = tuple[int, int]  # A turn is the number of its first record, and of the one after its last.

_PERIOD = "this turn"


def _ends_a_turn(record: Record, view: View = "players") -> bool:
    unseen = view == "players" and record.encounter.preparing
    return not unseen and any(event.kind in ("turn", "round", "fight") for event in record.events)


def _turns(records: list[Record], view: View) -> list[Turn]:
    return list(
        pairwise([0, *(n for n, record in enumerate(records) if n and _ends_a_turn(record, view)), len(records)])
    )


def _is_empty(records: list[Record], view: View, turn: Turn) -> bool:
    then = Game(records[: turn[1]]).records_for(view)
    story = story_since(then, view, turn[0], _PERIOD)
    return not (story.told or unannounced_changes(then, view, story))


def turns_played(game: Game, view: View) -> list[Turn]:
    """List the turns in which the viewer saw something happen. An unseen creature's turn is therefore left out."""
    records = game.records_for(view)
    return [turn for turn in _turns(records, view) if not _is_empty(records, view, turn)] or [(0, len(records))]


def turn_just_ended(game: Game) -> Turn | None:
    """Find the turn that the last order ended, if it is part of the players' story."""
    records = game.records
    if not (records[1:] and _ends_a_turn(records[-1]) and records[-2].encounter.fight):
        return None
    turn = _turns(records, "players")[-2]
    return None if _is_empty(records, "players", turn) else turn


def page_of(game: Game, view: View, turn: Turn, *, crop: bool = False) -> ReportPage:
    """Make the page for one turn, showing only what was known at its end."""
    first, end = turn
    then = Game(game.records[:end], game.pictures)
    snapshot = replace(snapshot_of(then, view, since=first), period=_PERIOD)
    lines = []
    for record in then.records[first:]:
        for event in filter(is_told, record.events_for(view)):
            rules = rules_for(event, record.encounter)
            receipt = ", ".join(receipt_in_words(event.charges, rules.figure)) if event.route else ""
            said = [
                sentence(event, record.encounter),
                f"({receipt})" if receipt else "",
                *further_notes(event, record.encounter),
            ]
            lines.append(" ".join(filter(None, said)))
    records = then.records_for(view)
    lines += [f"{change.text}." for change in unannounced_changes(records, view, story_since(records, view, first, ""))]
    return ReportPage(
        " · ".join(filter(None, (snapshot.round, snapshot.turn))) or "Out of the fight",
        replace(snapshot, box=box_of_the_action(snapshot)) if crop else snapshot,
        tuple(lines),
    )
