"""Things that one key or button does, where the order to give depends on how matters stand."""

from textwrap import shorten

from hexstride.errors import listed
from hexstride.model.journal import Command
from hexstride.model.tokens import FLY, PARTY, Token
from hexstride.ruleset import turns
from hexstride_gui.window.desk import Desk, Offer


def start_or_end_fight(desk: Desk) -> None:
    """All who are not hidden fight. A selection may be left over from something else, so it is only offered."""
    if desk.encounter.fight:
        desk.do("fight end")
        return
    tokens = desk.encounter.tokens_on(desk.encounter.board)
    chosen = [token for token in tokens if token.side == PARTY or token.id in desk.selection]
    fighters = [token for token in tokens if token in chosen or not token.hidden]
    desk.do(_start(fighters))
    if len(chosen) < len(fighters) and any(token.side != PARTY for token in chosen):
        narrow = Offer("Only the party and those", lambda: desk.do([Command("fight", None, ("end",)), _start(chosen)]))
        others = listed(token.name for token in chosen if token.side != PARTY)
        desk.say(f"Everyone in sight is in the fight. You had selected {shorten(others, 80)}.", narrow)
    elif len(fighters) < len(tokens):
        desk.say("Hidden tokens are not in the fight until you have them join it.")


def _start(fighters: list[Token]) -> Command:
    return Command("fight", None, ("start", *(token.name for token in fighters)))


def toggle_hidden(desk: Desk) -> None:
    desk.tell_selected("show" if all(token.hidden for token in desk.selected) else "hide")


def toggle_fighting(desk: Desk) -> None:
    desk.tell_selected("leave" if all(token.fighting for token in desk.selected) else "join")


def toggle_condition(desk: Desk, name: str) -> None:
    desk.tell_selected("is-not" if all(token.has(name) for token in desk.selected) else "is", name)


def can_fly(desk: Desk) -> bool:
    return bool(desk.selection) and all(FLY in desk.encounter.bearer(token).speeds for token in desk.selected)


def fly(desk: Desk, verb: str) -> None:
    """One who is on foot takes wing first."""
    commands = []
    for flier in {bearer.id: bearer for bearer in map(desk.encounter.bearer, desk.selected)}.values():
        commands += [Command("mode", flier.id, (FLY,))] * (flier.mode != FLY) + [Command(verb, flier.id)]
    desk.do(commands)


def select_next(desk: Desk, step: int) -> None:
    """Those whose turn it is come first."""
    encounter, rules = desk.encounter, desk.session.rules
    living = (token for token in encounter.tokens_on(encounter.board) if not token.dead)
    ring = [t.id for t in sorted(living, key=lambda t: (not turns.may_act(rules, encounter, t), t.place_in_file))]
    if ring:
        now = desk.selection[0] if desk.selection else None
        desk.select([ring[(ring.index(now) + step) % len(ring) if now in ring else 0]])
        desk.turn_passed.emit()
