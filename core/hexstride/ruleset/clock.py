"""The game's clock, and the timers that run with it."""

import math
from fractions import Fraction

from hexstride.errors import counted
from hexstride.ruleset.play import Play

MINUTE, TURN, HOUR, DAY = 60, 600, 3_600, 86_400  # in seconds


def pass_time(play: Play, seconds: Fraction | int) -> None:
    before = play.encounter.seconds
    now, timers = before + seconds, play.encounter.timers
    play.set(seconds=now, timers=tuple(timer for timer in timers if timer.ends > now))
    for timer in sorted((timer for timer in timers if timer.ends <= now), key=lambda timer: timer.ends):
        said = f"{timer.name[0].upper()}{timer.name[1:]} has run out"
        said += f", at {time_in_words(timer.ends)}" * (now - timer.ends >= TURN)
        play.log("note", None, said, notes=(f"{said}.",), secret=not timer.shown)
    play.rules.time_passed(play, before)


def time_in_words(seconds: Fraction | int) -> str:
    """Since the start: 0:00:42, 1:10, or day 3, 2:00."""
    days, rest = divmod(math.floor(seconds), DAY)
    time = f"{rest // HOUR}:{rest % HOUR // MINUTE:02}" + f":{rest % MINUTE:02}" * bool(rest % MINUTE)
    return f"day {days + 1}" + f", {time}" * bool(rest) if days else time


def span_in_words(seconds: Fraction | int) -> str:
    """In its two largest units: 1 h 10 min."""
    days, rest = divmod(math.ceil(seconds), DAY)
    parts = [
        counted(days, "day") * bool(days),
        *(
            f"{count} {unit}" * bool(count)
            for count, unit in ((rest // HOUR, "h"), (rest % HOUR // MINUTE, "min"), (rest % MINUTE, "s"))
        ),
    ]
    return " ".join(list(filter(None, parts))[:2]) or "no time"
