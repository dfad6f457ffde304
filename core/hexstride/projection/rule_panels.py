"""The phase bar, a rule set's own panels, and the clock's."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexstride.engine.clock import TURN, span_in_words, time_in_words
from hexstride.engine.declarations import ClockReading
from hexstride.frame.rule_panels import Control, Panel, PanelLine, PhaseBar
from hexstride.model.encounter import Encounter
from hexstride.projection.board import Pictures, face_of
from hexstride.rulesets.registry import rules_of

_RARER_LIGHTS = ("candle", "bullseye", "spell")  # These have a timer's button only if house rules name them.


def clock_of(encounter: Encounter) -> ClockReading:
    if clock := rules_of(encounter).clock:
        return clock.reading(encounter)
    return ClockReading(time_in_words(encounter.seconds).capitalize())


def _time_matters(encounter: Encounter) -> bool:
    """Under rules that keep no time of their own, the time is told only while a timer runs."""
    return bool(rules_of(encounter).clock or encounter.timers)


def next_timer_in_words(encounter: Encounter) -> str:
    soonest = min(encounter.timers, key=lambda timer: timer.ends, default=None)
    return f"{soonest.name} {span_in_words(soonest.ends - encounter.seconds)}" if soonest else ""


def time_in_short(encounter: Encounter) -> str:
    """Give the clock's reading, and the timer that will run out first."""
    if not _time_matters(encounter):
        return ""
    clock = clock_of(encounter)
    return " · ".join(filter(None, (clock.reading, clock.alert, next_timer_in_words(encounter))))


def phase_bar_of(encounter: Encounter) -> PhaseBar | None:
    """Only rules that have phases, or that keep their own time, have this bar."""
    rules = rules_of(encounter)
    now, clock = rules.turns.phase(encounter), clock_of(encounter) if rules.clock else ClockReading("")
    if not (now or rules.clock):
        return None
    phases = tuple((phase.key, phase.label) for phase in rules.turns.phases if now)
    return PhaseBar(phases, encounter.phase, now.help if now else "", clock.reading, clock.alert)


def own_panels_of(encounter: Encounter, selected: Sequence[int], pictures: Pictures) -> tuple[Panel, ...]:
    def with_face(line: PanelLine) -> PanelLine:
        return replace(line, face=face_of(encounter, encounter.by_id[line.token], pictures)) if line.token else line

    panels = rules_of(encounter).display.panels(encounter, [encounter.by_id[token] for token in selected])
    return tuple(replace(panel, lines=tuple(map(with_face, panel.lines))) for panel in panels)


def clock_panels_of(encounter: Encounter) -> tuple[Panel, ...]:
    return tuple(_clock_panels(encounter, clock_of(encounter)))


def printed_panels(encounter: Encounter, pictures: Pictures) -> tuple[Panel, ...]:
    """Give the public panels for a snapshot: without controls, but with what their boxes hold."""

    def printed(line: PanelLine) -> PanelLine:
        typed = (control.typed for control in line.controls if control.typed)
        return replace(line, detail=line.detail or next(typed, ""), controls=())

    panels = (panel for panel in (*own_panels_of(encounter, (), pictures), *clock_panels_of(encounter)) if panel.public)
    kept = (replace(p, lines=tuple(printed(line) for line in p.lines if line.text), note="") for p in panels)
    return tuple(panel for panel in kept if panel.lines)


def _clock_panels(encounter: Encounter, clock: ClockReading) -> Iterator[Panel]:
    rules = rules_of(encounter)
    waits = tuple(
        Control(f"+1 {unit}", "wait", None, ("1", unit), "Move the clock on") for unit in ("round", "turn", "hour")
    )
    yield Panel("Clock", (PanelLine(clock.reading), *clock.lines, PanelLine(controls=waits)))

    running = {timer.name.casefold() for timer in encounter.timers}
    lights = []
    for name, turns in rules.data.timers.items():
        if name in _RARER_LIGHTS and name not in encounter.house_rules:
            continue
        names = name, *(f"{name} {n}" for n in range(2, len(running) + 2))
        free = next(each for each in names if each not in running)
        words = (free, str(turns), "turns")
        lights.append(Control(name.capitalize(), "timer", None, words, f"Time one: {span_in_words(turns * TURN)}"))
    another = Control(
        "", "timer", help="Another timer: its name, and how long", typed="", example="bless 6 rounds", adds=True
    )
    lines = *_carried_light_lines(encounter), *timer_lines(encounter), PanelLine(controls=(*lights, another))
    yield Panel("Timers", lines, public=True)


def _carried_light_lines(encounter: Encounter) -> Iterator[PanelLine]:
    for token in encounter.tokens:
        if (light := token.light) and light.on and light.seconds_left:
            yield PanelLine(f"{token.name}’s {light.kind}", span_in_words(light.seconds_left) + " left")


def timer_lines(encounter: Encounter) -> Iterator[PanelLine]:
    for timer in sorted(encounter.timers, key=lambda timer: timer.ends):
        sharing = ("Hide", "The players see it") if timer.shown else ("Show", "The players do not see it")
        controls = (
            Control(sharing[0], "timer", None, (timer.name, sharing[0].lower()), sharing[1]),
            Control("×", "timer", None, (timer.name, "off"), f"Stop {timer.name}"),
        )
        yield PanelLine(timer.name, span_in_words(timer.ends - encounter.seconds) + " left", controls=controls)
