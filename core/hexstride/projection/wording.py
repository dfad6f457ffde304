"""Events and receipts in words. This is the only module that turns a `Message` into a sentence."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from string import Formatter

from hexstride.engine.clock import span_in_words, time_in_words
from hexstride.engine.rule_set import RuleSet
from hexstride.errors import counted, listed
from hexstride.model.encounter import Encounter
from hexstride.model.journal import STEP, Charge, Event, Provocation, StoredMessage
from hexstride.model.maps import the_door
from hexstride.model.messages import Detail, Name
from hexstride.model.names import kind_and_number
from hexstride.points import ZERO, figure
from hexstride.rulesets.registry import rules_on
from hexstride.values import Amount


def receipt_in_words(charges: Iterable[Charge], show: Callable[[Fraction], str]) -> list[str]:
    """Give a receipt for the end of a sentence that has the total. A lone line needs no figure."""
    lines = receipt_lines(charges, show)
    return [what if len(lines) == 1 else f"{what}: {points}" for what, points in lines]


def receipt_lines(charges: Iterable[Charge], show: Callable[[Fraction], str]) -> tuple[tuple[str, str], ...]:
    """Add like charges together, into lines such as "4 steps 20" and "rubble +5"."""
    totals: dict[str, Fraction] = {}
    steps = 0
    for charge in charges:
        totals[charge.label] = totals.get(charge.label, ZERO) + charge.points
        steps += charge.what == STEP
    return tuple(
        (
            counted(steps, "step") if what == STEP else what,
            f"+{show(points)}" if index > 0 and points > 0 else show(points),
        )
        for index, (what, points) in enumerate(totals.items())
    )


def provoked(provocations: Iterable[Provocation]) -> str:
    """Say whom an event provokes, as in "provokes Orc ×2"."""
    if not (names := [provocation.name for provocation in provocations]):
        return ""
    return "provokes " + listed(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def text_of(said: StoredMessage, rules: RuleSet) -> str:
    """Word a message. `rules` give the units of its figures."""
    if isinstance(said, str):
        return said
    parts = [
        text + (_detail(said.details[key], style or "", rules) if key in said.details else "")
        for text, key, style, _ in _blanks_in(sentences_by_code().get(said.code, said.code))
    ]
    return "".join(parts)


@lru_cache(maxsize=1_024)
def _blanks_in(sentence: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(sentence))


@cache
def sentences_by_code() -> dict[str, str]:
    """Read the sentence for each code. The code `tao.trips` is the key `trips` in a table `[tao]`."""
    catalogues = (file for file in (files("hexstride_assets") / "messages").iterdir() if file.name.endswith(".toml"))
    return {
        f"{table}.{key}": sentence
        for file in catalogues
        for table, sentences in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key, sentence in sentences.items()
    }


def _detail(detail: Detail, style: str, rules: RuleSet) -> str:
    """Fill one blank. The style is what follows the colon, as in `{cost:points}` or `{zone:ends/end}`."""
    if isinstance(detail, tuple):
        items = [_detail(item, "", rules) for item in detail]
        return ", ".join(items) if style == "commas" else listed(items)
    if isinstance(detail, Amount | int):
        number = detail.value if isinstance(detail, Amount) else Fraction(detail)
        if style.startswith("counted "):
            return counted(int(number), style.removeprefix("counted "))
        styles: dict[str, Callable[[Fraction], str]] = {
            "points": rules.in_words,
            "feet": rules.feet_in_words,
            "time": time_in_words,
            "span": span_in_words,
        }
        return styles.get(style, figure)(number)
    text = detail.name if isinstance(detail, Name) else text_of(detail, rules)
    if style in ("door", "Door"):
        return the_door(text, first=style == "Door")
    if "/" in style:
        singular, plural = style.split("/")
        return f"{text} {plural if _is_plural(text) else singular}"
    return text[:1].upper() + text[1:] if style == "capital" else text


def _is_plural(name: str) -> bool:
    """Tell "caltrops" and "spirit guardians" from "darkness" and "wall of thorns"."""
    head = kind_and_number(name)[0].casefold().partition(" of ")[0]
    return head.endswith("s") and not head.endswith(("ss", "us", "is", "gas", "chaos"))


def rules_for(event: Event, encounter: Encounter) -> RuleSet:
    """Give the rules that an event is worded by, which are those of the map where it happened."""
    boards = (board for board in encounter.boards if event.name and board.id == event.board)
    return rules_on(encounter, next(boards, encounter.board))


def headline(event: Event, encounter: Encounter) -> str:
    """Say who did what, as in "Ann opens the gate"."""
    return f"{event.name} {text_of(event.message, rules_for(event, encounter))}".strip()


def reminders(event: Event, encounter: Encounter) -> list[str]:
    """Give the sentences that the table has to hear at once."""
    notes = [text_of(note, rules_for(event, encounter)) for note in event.notes]
    return [f"{headline(event, encounter)}.", *notes] if event.announced else notes


def further_notes(event: Event, encounter: Encounter) -> list[str]:
    """Give the notes that go under an event's headline in a log."""
    notes = [text_of(note, rules_for(event, encounter)) for note in event.notes]
    # In format 1, an event was announced by a note that repeats it.
    return [note for note in notes if event.message not in note] if isinstance(event.message, str) else notes


def sentence(event: Event, encounter: Encounter) -> str:
    """Say who did what, at what price, and whom that provoked."""
    price = rules_for(event, encounter).in_words(event.cost) if event.charges else ""
    said = ", ".join(filter(None, (headline(event, encounter), price, provoked(event.provokes))))
    return said if said.endswith("!") else f"{said}."


def title_of(events: Sequence[Event], encounter: Encounter) -> str:
    """Give the name by which undo and redo call an order."""
    if not events:
        return "the last order"
    # A new fight may begin by clearing the initiative, which is not what the referee would call it.
    told = [event for event in events if event.kind != "roll"] or [events[-1]]
    first = told[1] if [event.kind for event in told[:2]] == ["edit", "fight"] else told[0]
    if first.kind in ("turn", "round"):
        return f"the end of the {first.kind}"
    others = len({event.token for event in events if event.token} - {first.token})
    return headline(first, encounter) + (f" (and {others} more)" if others and first.token else "")
