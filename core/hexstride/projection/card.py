"""The card of the selected tokens, built from what the rule set declares."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.dispatch import carry_out, token_orders
from hexstride.errors import Refusal, counted, listed
from hexstride.frame.panels import Button, Card, Entry
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import FLY, NEUTRAL, PARTY, WALK, Condition, Token
from hexstride.movement.creatures import reach_in_feet, threatening
from hexstride.points import figure
from hexstride.projection.board import Pictures, face_of
from hexstride.registry import rules_of
from hexstride.ruleset import allowance
from hexstride.ruleset.doors import within_reach
from hexstride.ruleset.interface import RuleSet
from hexstride.ruleset.token_fields import fields_of, value_of

DEFAULT_FOES = "foes"

_HAVE_THEIR_OWN_CONTROLS = ("hp", "conditions")


def sides_on_offer(encounter: Encounter) -> tuple[str, ...]:
    present = {token.side for token in encounter.tokens}
    foes = [side.name for side in encounter.sides if side.name in present - {PARTY, NEUTRAL}]
    return PARTY, *(foes or [DEFAULT_FOES]), NEUTRAL


def card_of(encounter: Encounter, selected: Sequence[int], pictures: Pictures) -> Card:
    rules = rules_of(encounter)
    tokens = [encounter.by_id[token_id] for token_id in selected]
    token = tokens[0]
    shared = [c for c in token.conditions if all(other.has(c.name) for other in tokens)]
    card = Card(
        tokens=tuple(selected),
        title=counted(len(tokens), "token"),
        subtitle=", ".join(each.name for each in tokens[:12]),
        face=face_of(encounter, token, pictures),
        hp="",
        left=None,
        unit=rules.data.unit,
        side=token.side if all(other.side == token.side for other in tokens) else "",
        sides=sides_on_offer(encounter),
        conditions=tuple((condition.name, _shown(condition, encounter)) for condition in shared),
        usual_conditions=("prone", "down", "stunned", "dead", *rules.data.conditions),
    )
    if len(tokens) > 1:
        return replace(card, buttons=tuple(_joining(encounter, tokens)))
    left = allowance.left(rules, encounter, token)
    speeds = {WALK: rules.speed(encounter, token), **token.speeds}
    reach = figure(reach_in_feet(encounter, token))
    return replace(
        card,
        title=token.name,
        subtitle=f"{token.size.capitalize()} · Speed {rules.in_words(speeds[WALK])} · Reach {reach} ft",
        hp="" if token.hp is None else str(token.hp),
        left=None if left is None else figure(left),
        statuses=tuple(_statuses(rules, encounter, token)),
        mode=token.mode,
        modes=tuple((m, f"{m.capitalize()} {figure(speed)}") for m, speed in speeds.items()) if token.speeds else (),
        buttons=tuple(_checked(encounter, token, button) for button in _buttons(rules, encounter, token)),
        entries=tuple(_entries(rules, encounter, token)),
    )


def _shown(condition: Condition, encounter: Encounter) -> str:
    if condition.last_round is None:
        return condition.name
    return f"{condition.name} · {counted(condition.last_round - encounter.round + 1, 'round')}"


def _statuses(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[str]:
    yield from (status.text for status in rules.statuses(encounter, token))
    if token.carried:
        bearer = encounter.bearer(token).name
        yield (
            f"Riding {bearer}, and moves on its points." if token.carried.how == "riding" else f"Hauled by {bearer}."
        )
    if loads := encounter.carried_by(token):
        yield f"Carrying {listed(load.name for load in loads)}."
    if encounter.fight and (foes := threatening(encounter, token)):
        yield f"Threatened by {listed(foe.name for foe in foes)}."


def _joining(encounter: Encounter, tokens: list[Token]) -> Iterator[Button]:
    if encounter.fight and not all(token.fighting for token in tokens):
        yield Button("Join the fight", "join", help="Take turns from now on.")


def _buttons(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[Button]:
    orders, data = token_orders(rules), rules.data

    def button(label: str, verb: str, price: Fraction | None = None, *words: str) -> Button:
        shown = rules.in_words(price) if price is not None and encounter.fight else ""
        return Button(label, verb, words, shown, orders[verb].help)

    yield from _joining(encounter, [token])
    board = encounter.board_of(token)
    for door, state in zip(board.map.doors, board.doors, strict=True):
        if within_reach(encounter, token, door.points):
            verb = "close" if state.open else "open"
            yield button(f"{verb.capitalize()} {door.name}", verb, data.prices[verb], door.name)
    for order in orders.values():
        if order.label:
            yield button(order.label, order.verb, order.price(encounter, token) if order.price else None)
    if encounter.bearer(token).mode == FLY:
        yield button("Rise", "rise", rules.base(encounter, token))
        yield button("Descend", "descend", rules.base(encounter, token))
    if token.carried or encounter.carried_by(token):
        yield button("Get off" if token.carried else "Put down", "let-go")
    if encounter.fight:
        waived = encounter.bearer(token).waived
        yield button("Pay for terrain", "waive", None, "off") if waived else button("Waive terrain", "waive")


def _checked(encounter: Encounter, token: Token, button: Button) -> Button:
    try:
        carry_out([Command(button.verb, token.id, button.words)], encounter)
    except Refusal as refusal:
        return replace(button, why_not=refusal.message)
    return button


def _entries(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[Entry]:
    defaults = {
        "speed": figure(rules.speed(encounter, token)),
        "reach": figure(reach_in_feet(encounter, token)),
        "sight": "no limit",
        "speeds": "fly 60, swim 30",
    }
    for key, field in fields_of(rules).items():
        if key not in _HAVE_THEIR_OWN_CONTROLS:
            value = field.show(value_of(token, field))
            yield Entry(
                key,
                field.label,
                value,
                defaults.get(key, ""),
                field.choices,
                field.kind == "flag",
                field.help,
            )
