"""The card of the selected tokens, built from what the rule set declares."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.dispatch import execute, token_orders
from hexstride.commands.moves import has_something_to_jump
from hexstride.engine import budget
from hexstride.engine.doors import door_number, within_reach
from hexstride.engine.mechanisms import notes_on_moving, statuses_of
from hexstride.engine.orders import Ask, TokenOrder
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.strides import ONE_ACTION
from hexstride.engine.token_fields import fields_of, value_of
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal, counted, listed
from hexstride.frame.panels import Button, Card, FieldFrame
from hexstride.interaction.bands import open_bands
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import FLY, NEUTRAL, PARTY, SENSES, WALK, Token
from hexstride.movement.creatures import reach_in_feet, threatening
from hexstride.projection.board import Pictures, face_of
from hexstride.projection.conditions import conditions_held
from hexstride.projection.light_card import light_actions, light_facts
from hexstride.projection.turn_order import points_bar_of, side_title
from hexstride.projection.wording import text_of
from hexstride.projection.zones import zone_actions
from hexstride.rulesets.house_checks import warnings_of_traps
from hexstride.rulesets.registry import rules_of
from hexstride.units import figure_shown, unit_shown
from hexstride.values import Argument, Text

DEFAULT_FOES = "foes"

SUMMONED_BY = Button(
    "Summoned by…", "after", help="Take its turn right after another’s.", asks=(("token", "its summoner", False),)
)

_HAVE_THEIR_OWN_CONTROLS = ("hp", "conditions", "stat_block")


def sides_on_offer(encounter: Encounter) -> tuple[str, ...]:
    present = {token.side for token in encounter.tokens}
    foes = [side.name for side in encounter.sides if side.name in present - {PARTY, NEUTRAL}]
    return PARTY, *(foes or [DEFAULT_FOES]), NEUTRAL


def card_of(encounter: Encounter, selected: Sequence[int], pictures: Pictures) -> Card:
    tokens = [encounter.by_id[token_id] for token_id in selected]
    token = tokens[0]
    rules = rules_of(encounter, token)
    card = Card(
        tokens=tuple(selected),
        title=counted(len(tokens), "token"),
        subtitle=", ".join(each.name for each in tokens[:12]),
        face=face_of(encounter, token, pictures),
        hp="",
        left=None,
        unit=rules.unit,
        suffix=rules.suffix,
        side=token.side if all(other.side == token.side for other in tokens) else "",
        sides=sides_on_offer(encounter),
        conditions=conditions_held(encounter, tokens),
    )
    if len(tokens) > 1:
        return replace(card, buttons=(*_joining(encounter, tokens), *_summoning(rules, encounter, tokens)))
    left = budget.left(rules, encounter, token)
    walker = encounter.walker(token)
    walking = rules.pricing.speed(encounter, walker)
    speeds = {WALK: walking, **walker.speeds}
    speeds.setdefault(walker.mode, walking)  # A flier from another tool's map has no speed of its own.
    lines = tuple(rules.display.card_lines(encounter, token))
    return replace(
        card,
        title=token.name,
        subtitle=f"{token.size.capitalize()} · {side_title(token.side)}",
        speed=rules.display.speed_in_words(encounter, walker),
        facts=(*((line.name, line.value) for line in lines if line.kind == "fact"), *_facts(rules, encounter, token)),
        lines=tuple(line for line in lines if line.kind != "fact"),
        bar=points_bar_of(encounter, token),
        hp="" if token.hp is None else str(token.hp),
        hp_max="" if token.hp_max is None else str(token.hp_max),
        hp_temp=token.hp_temp,
        stat_block=token.stat_block or "",
        ac="" if token.ac is None else str(token.ac),
        left=None if left is None else rules.figure(left),
        statuses=tuple(_statuses(rules, encounter, token)),
        mode=walker.mode,
        modes=tuple((m, f"{m.capitalize()} {rules.figure(speed)}") for m, speed in speeds.items())
        if len(speeds) > 1
        else (),
        buttons=buttons_of(encounter, token),
        entries=tuple(_entries(rules, encounter, token)),
    )


def buttons_of(encounter: Encounter, token: Token) -> tuple[Button, ...]:
    rules = rules_of(encounter, token)
    summoning, own = _summoning(rules, encounter, [token]), _buttons(rules, encounter, token)
    # One that was there before those who have rolled is more likely to be waiting for its own roll.
    is_newest = all(other.id < token.id for other in encounter.tokens if other.initiative is not None)
    return (*summoning, *own) if is_newest else (*own, *(replace(each, comes_last=True) for each in summoning))


def _facts(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[tuple[str, str]]:
    yield "Reach", rules.feet_in_words(reach_in_feet(encounter, token))
    if token.elevation:
        yield "Height", rules.feet_in_words(token.elevation)
    yield from light_facts(rules, token)
    if token.group:
        yield "Group", token.group
    if token.hidden:
        yield "Hidden", "from the players"


def _statuses(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[str]:
    yield from (status.text for status in statuses_of(rules, encounter, token) if status.text)
    yield from notes_on_moving(rules, encounter, token)
    yield from (text_of(warning, rules) for warning in warnings_of_traps(encounter, [token]))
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


def _summoning(rules: RuleSet, encounter: Encounter, tokens: list[Token]) -> Iterator[Button]:
    """It is offered to newcomers, which have no place in an order that others have."""
    is_new = all(token.initiative is None for token in tokens)
    is_rolled = any(token.fighting and token.initiative is not None for token in encounter.tokens)
    if encounter.fight and is_new and is_rolled and rules.turns.kind(encounter) == "tokens":
        yield SUMMONED_BY


def _buttons(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[Button]:
    orders = token_orders(rules)

    def plain(label: str, verb: str, *args: Argument, price: Fraction | None = None) -> Button:
        shown = rules.in_words(price) if price is not None and encounter.fight else ""
        return _checked(encounter, token, Button(label, verb, args, shown, orders[verb].help), price)

    yield from _joining(encounter, [token])
    # Out of a fight a torch is the thing most wanted, and in one it comes after the rules' own actions.
    for_light = [plain(*action) for action in light_actions(rules, encounter, token)]
    yield from () if encounter.fight else for_light
    yield from (
        plain(o.band.label, o.band.verb, *o.band.args)
        for o in open_bands(encounter, token.id)
        if not orders[o.band.verb].label
    )
    yield from _buttons_for(orders.values(), rules, encounter, token)
    yield from (replace(button, comes_last=True) for button in for_light if encounter.fight)
    yield from (plain(label, "end-zone", Text(kind)) for label, kind in zone_actions(encounter, token.id))
    if not orders["jump"].asks and has_something_to_jump(encounter, token):
        # The rule set has a bare `jump` of its own, whose button asks for no landing.
        landing = Button("Jump to…", "jump", (), "", "Jump to a spot.", asks=(("cell", "the landing", False),))
        yield _checked(encounter, token, landing, None)
    if encounter.bearer(token).mode == FLY:
        yield plain("Rise", "rise", price=rules.pricing.base(encounter, token))
        yield plain("Descend", "descend", price=rules.pricing.base(encounter, token))
    if token.carried or encounter.carried_by(token):
        yield plain("Get off" if token.carried else "Put down", "let-go")
    if rules.pricing.counts_points(encounter):
        if encounter.bearer(token).waived:
            yield plain("Pay for terrain", "waive", "off")
        else:
            yield replace(plain("Waive terrain", "waive"), is_ruling=True)


def door_buttons(encounter: Encounter, token: Token) -> Iterator[Button]:
    rules = rules_of(encounter, token)
    for_doors = (order for order in token_orders(rules).values() if order.asks[:1] == (Ask("door"),))
    return _buttons_for(for_doors, rules, encounter, token)


def _buttons_for(orders: Iterable[TokenOrder], rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[Button]:
    board = encounter.board_of(token)
    doors = [door.name for door in board.map.doors if within_reach(encounter, token, door.points)]
    offered = (order for order in orders if order.label and order.applies(encounter, token))
    for order in sorted(offered, key=lambda order: order.comes_last):
        price = order.price(encounter, token) if order.price else rules.data.prices.get(order.verb)
        is_an_action = rules.data.actions_a_round and price == 0 and encounter.fight
        shown = order.price_note or ("" if price is None or not encounter.fight else rules.in_words(price))
        shown = ONE_ACTION if is_an_action else shown
        asks = tuple((ask.kind, ask.prompt, ask.optional) for ask in order.asks)
        shown = f"{shown}*" if order.stand_in else shown
        button = Button(order.label, order.verb, (), shown, order.help, "", order.group, asks)
        button = replace(button, is_likely=bool(order.is_likely(token)), comes_last=order.comes_last)
        if order.asks[:1] != (Ask("door"),):
            yield _checked(encounter, token, button, price)
            continue
        # Each door that could take it gets a button of its own.
        for name in doors:
            if board.doors[door_number(board, name)].open == (order.verb == "close"):
                at_hand = replace(button, label=f"{order.label} {name}", args=(name,), group="", asks=())
                yield _checked(encounter, token, at_hand, price)


def _checked(encounter: Encounter, token: Token, button: Button, price: Fraction | None) -> Button:
    """Find out whether the action is allowed by trying it. If it still needs arguments, check only its price."""
    tx = Transaction(encounter, rules_of(encounter, token))
    try:
        if all(optional for *_, optional in button.asks):
            execute([Command(button.verb, token.id, button.args)], encounter)
        elif price is not None:
            tx.require_able(token)
            tx.require_points(token, price, for_steps=False)
        elif token.dead:
            tx.require_able(token)
    except Refusal as refusal:
        return replace(button, why_not=refusal.message)
    return button


def _entries(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[FieldFrame]:
    usual = {"speed": rules.pricing.speed(encounter, token), "reach": reach_in_feet(encounter, token)}
    examples = {"sight": "no limit", "speeds": "fly 18m, swim 9m" if rules.unit == "m" else "fly 60, swim 30"}
    units = {"speed": rules.data.unit, **dict.fromkeys(("reach", "elevation", "jump", "sight", *SENSES), "ft")}
    fields = fields_of(rules)
    # The rule set's own fields, such as armour, often decide the speed, and so follow it.
    keys = dict.fromkeys(("name", "side", "size", "speed", *(field.key for field in rules.fields), *fields))
    for key in keys:
        field = fields[key]
        if key in _HAVE_THEIR_OWN_CONTROLS:
            continue
        value, unit = value_of(token, field), units.get(key, "")
        suffix = shown_in if (shown_in := unit_shown(unit, metric=rules.metric)[0]) != unit else ""
        shown = figure_shown(value, unit, metric=True) if suffix and value is not None else field.show(value)
        example = figure_shown(usual[key], unit, metric=rules.metric) if key in usual else examples.get(key, "")
        label = f"{field.label}, {suffix}" if suffix else field.label
        yield FieldFrame(key, label, shown, example, field.choices, field.kind == "flag", field.help, suffix)
