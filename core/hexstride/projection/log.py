"""The log of receipts, newest first."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from hexstride.frame.board import Face
from hexstride.frame.panels import LogEntry
from hexstride.frame.signs import Die
from hexstride.model.journal import Event, Record
from hexstride.model.messages import Message, Name
from hexstride.model.names import label_of
from hexstride.projection.board import Pictures, face_of, team_of
from hexstride.projection.wording import further_notes, provoked, receipt_lines, rules_for, text_of


def log_of(records: Sequence[Record], pictures: Pictures, most: int) -> tuple[LogEntry, ...]:
    events = ((record, event) for record in reversed(records) for event in reversed(record.events_for("referee")))
    shown = ((record, event) for record, event in events if event.kind not in ("edit", "turn"))
    metric = records[-1].encounter.metric
    return tuple(_entry(record, event, pictures, metric) for record, event in islice(shown, most))


def _entry(record: Record, event: Event, pictures: Pictures, metric: bool) -> LogEntry:
    encounter = record.encounter if record.encounter.metric == metric else replace(record.encounter, metric=metric)
    rules = rules_for(event, encounter)
    text = text_of(event.message, rules)
    if event.kind in ("round", "fight"):
        return LogEntry("", text, is_heading=True)
    face = Face(label_of(event.name), team_of(event.side)) if event.token else None
    if token := encounter.by_id.get(event.token or 0):
        face = replace(face_of(encounter, token, pictures), dead=False)
    # A lone charge would only repeat the total.
    lines = receipt_lines(event.charges, rules.figure) if event.route or len(event.charges) > 1 else ()
    total = rules.in_words(event.cost) if event.charges else ""
    notes = further_notes(event, encounter)
    warnings = tuple(filter(None, (provoked(event.provokes), *notes)))
    return LogEntry(event.name, text, face, total, lines, warnings, die=_die_of(event), rolled_for=_rolled_for(event))


def _rolled_for(event: Event) -> str:
    if event.kind != "roll" or isinstance(event.message, str):
        return ""
    purpose = event.message.details.get("purpose")
    about = purpose.details if isinstance(purpose, Message) else {}
    if isinstance(without_bonus := about.get("purpose"), Message):
        about = without_bonus.details
    who = about.get("who") or about.get("side") or ""
    return event.name or (who.name if isinstance(who, Name) else str(who))


def _die_of(event: Event) -> Die | None:
    # An older file has its events as plain text.
    details = {} if event.kind != "roll" or isinstance(event.message, str) else event.message.details
    sides, shown = details.get("sides"), details.get("shown")
    return Die(sides, shown) if isinstance(sides, int) and isinstance(shown, int) else None
