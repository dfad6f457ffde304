"""The referee's bookkeeping: ways of travel, rests that fall due, and wandering monsters."""

import math
from fractions import Fraction

from hexstride.errors import Refusal, counted
from hexstride.frame.slate import Control, Line
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.points import figure
from hexstride.rules.adnd.values import COMBAT, HURRIED, UNMAPPED, data_of, is_overland, keep, time_of
from hexstride.ruleset import turns
from hexstride.ruleset.clock import DAY, MINUTE, TURN, pass_time, span_in_words, time_in_words
from hexstride.ruleset.fields import choice
from hexstride.ruleset.interface import Clock, RuleSet, TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words

WANDERING = "A wandering monster!"

_CHECK_DIE = 6
_LONGEST_REST = 144  # turns or days
_MODES = {
    "combat": "Fighting, outdoors too",
    "explore": "Mapping as they go",
    "known": "By a known route, or a map",
    "flee": "Pursued or pursuing; no mapping",
    "city": "Through streets; no mapping",
    "city-mapping": "Through streets, mapping them",
}


def round_length(rules: RuleSet, encounter: Encounter) -> Fraction:
    return (
        Fraction(DAY)
        if is_overland(encounter)
        else data_of(rules).modes.get(time_of(encounter).mode, 1) * Fraction(MINUTE)
    )


def _until_rest(rules: RuleSet, encounter: Encounter) -> Fraction:
    return time_of(encounter).rested_at + data_of(rules).rest_after * MINUTE - encounter.seconds


def rest_is_due(rules: RuleSet, encounter: Encounter) -> bool:
    return time_of(encounter).weary or (not is_overland(encounter) and _until_rest(rules, encounter) <= 0)


def _check_period(rules: RuleSet, encounter: Encounter) -> Fraction | None:
    if is_overland(encounter):
        a_day = rules.option(encounter, "checks_a_day")
        return Fraction(DAY, a_day) if a_day else None
    return Fraction(rules.option(encounter, "check_turns") * TURN) or None


def time_passed(play: Play, since: Fraction) -> None:
    rules, now = play.rules, play.encounter.seconds
    if is_overland(play.encounter):
        keep(play, rested_at=math.floor(now))  # the nights see to it
    elif -(now - since) < _until_rest(rules, play.encounter) <= 0 and not time_of(play.encounter).weary:
        play.log("note", None, "A rest is due", notes=("A rest is due.",))
    period = _check_period(rules, play.encounter)
    for number in range(since // period + 1, now // period + 1) if period else ():
        when = time_in_words(number * (period or 0))
        shown = play.roll(_CHECK_DIE, f"Wandering-monster check at {when}", secret=True)
        keep(play, checks=time_of(play.encounter).checks + 1)
        if shown <= rules.option(play.encounter, "check_chance"):
            play.log("note", None, WANDERING, notes=(f"{WANDERING} The check at {when} came up.",), secret=True)


def count_from_here(play: Play) -> None:
    keep(play, gone={}, counted=0)


def walked_freely(play: Play, token: Token, full_moves: float) -> None:
    """Out of a fight, each full move of whoever has gone furthest is a round."""
    time = time_of(play.encounter)
    gone = time.gone | {token.id: time.gone.get(token.id, 0) + full_moves}
    rounds = max(0, math.floor(gone[token.id] + 1e-6) - time.counted)
    keep(play, gone=gone, counted=time.counted + rounds)
    if rounds:
        round_ends(play)
        pass_time(play, min(rounds, 1_000) * round_length(play.rules, play.encounter))


def round_ends(play: Play) -> None:
    if time_of(play.encounter).mode in HURRIED and not is_overland(play.encounter):
        keep(play, hurried=True)


def _wear_out(play: Play) -> None:
    keep(play, hurried=False, weary=True)
    if not is_overland(play.encounter):
        pass_time(play, -play.encounter.seconds % TURN)
    need = "a whole day’s rest" if is_overland(play.encounter) else "a rest"
    said = f"The clock is at {time_in_words(play.encounter.seconds)}, and {need} is due"
    play.log("note", None, said, notes=(f"{said}.",))


def set_mode(play: Play, mode: str) -> None:
    keep(play, mode=mode)
    count_from_here(play)
    if time_of(play.encounter).hurried and mode not in HURRIED:
        _wear_out(play)


def fight_begins(play: Play) -> None:
    mode = time_of(play.encounter).mode
    if not is_overland(play.encounter):
        keep(play, **({} if mode in HURRIED else {"before_the_fight": mode}))
        set_mode(play, COMBAT)


def fight_ends(play: Play) -> None:
    time = time_of(play.encounter)
    set_mode(play, time.before_the_fight if time.mode == COMBAT else time.mode)


def _travel(play: Play, words: Words) -> None:
    mode = choice(words.phrase(), data_of(play.rules).modes)
    minutes = span_in_words(data_of(play.rules).modes[mode] * MINUTE)
    play.log("note", None, f"Travel: {mode}, at {minutes} a full move" + ", with no mapping" * (mode in UNMAPPED))
    set_mode(play, mode)


def _exertion(play: Play, words: Words) -> None:
    words.end()
    _wear_out(play)


def _rest(play: Play, words: Words) -> None:
    count = words.whole(least=1) if words else 1
    words.end()
    length, unit = (DAY, "day") if is_overland(play.encounter) else (TURN, "turn")
    if count > _LONGEST_REST:
        raise Refusal("not-allowed", f"Rest at most {_LONGEST_REST} {unit}s at a time.")
    play.log("note", None, f"The party rests for {counted(count, unit)}")
    keep(play, hurried=False, weary=False, rested_at=math.ceil(play.encounter.seconds + count * length))
    count_from_here(play)
    if length == DAY and play.encounter.fight:
        for _ in range(count):
            turns.end_round(play)
    else:
        play.set(tokens=tuple(map(turns.refilled, play.encounter.tokens)))
        pass_time(play, count * length)


def clock(rules: RuleSet, encounter: Encounter) -> Clock:
    time, seconds, due = time_of(encounter), encounter.seconds, rest_is_due(rules, encounter)
    period, overland = _check_period(rules, encounter), is_overland(encounter)
    rest = (
        "A rest is due"
        if due
        else "Rested"
        if overland
        else f"Rest due in {span_in_words(_until_rest(rules, encounter))}"
    )
    checks = f"Next monster check in {span_in_words(period - seconds % period)}" if period else "No monster checks"
    resting = (
        Control("Rest a day" if overland else "Rest a turn", "rest", primary=due),
        Control(
            "Hard work", "exertion", help="It makes a rest due" + ", and rounds the clock up to a turn" * (not overland)
        ),
    )
    modes = tuple(
        Control(
            mode.replace("-", ", ").capitalize(),
            "travel",
            None,
            (mode,),
            f"{_MODES[mode]}: {figure(minutes)} min a full move",
            lit=mode == time.mode,
        )
        for mode, minutes in data_of(rules).modes.items()
    )
    pace = Line(f"A full move takes {span_in_words(round_length(rules, encounter))}", controls=modes)
    reading = (
        f"{counted(seconds // DAY, 'day')} gone"
        if overland
        else f"{time_in_words(seconds).capitalize()} · turn {seconds // TURN + 1}"
    )
    return Clock(reading, "Rest due" * due, (*[pace] * (not overland), Line(rest, checks, controls=resting)))


ORDERS = (
    TableOrder("travel", "|".join(_MODES), "Set how long a full move takes.", _travel),
    TableOrder("rest", "[N]", "Rest for a turn, or for several; overland, for days.", _rest),
    TableOrder("exertion", "", "Hard work: the clock is rounded up to a turn, and a rest is due.", _exertion),
)
