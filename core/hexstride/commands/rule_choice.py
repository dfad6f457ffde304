"""Orders that change the rule set, or lay house rules over it."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from hexstride.commands.reading import text_or_phrase, unwrapped
from hexstride.commands.rule_files import ChosenRules, read_house_rules, rules_named
from hexstride.engine.arguments import Arguments
from hexstride.engine.orders import TableOrder
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.token_fields import check_limits, fields_of
from hexstride.engine.transaction import Transaction
from hexstride.errors import FileError, Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board, Map
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token
from hexstride.points import exact
from hexstride.rulesets.house_checks import check_grids, warnings_of_traps
from hexstride.rulesets.registry import rule_set, rules_of
from hexstride.units import FEET_AN_INCH
from hexstride.values import Text

_MOST_NAMED = 4  # A note about more tokens than this only counts them.


def _change_rules(tx: Transaction, args: Arguments) -> None:
    typed = args.rest()
    try:
        chosen = rules_named(typed)
    except FileError as error:
        raise Refusal("unknown", str(error)) from None
    title = rule_set(*chosen).data.title
    is_in_force = chosen.name == tx.encounter.rules and chosen.house_rules in ("", tx.encounter.house_rules)
    if is_in_force and title == tx.rules.data.title:
        raise Refusal("not-allowed", f"The rules are {title} already.")
    _adopt(tx, chosen)


def _adopt(tx: Transaction, chosen: ChosenRules) -> None:
    before, old, new = tx.encounter, tx.rules, rule_set(*chosen, metric=tx.encounter.metric)
    if before.fight:
        raise Refusal("not-allowed", "The rules can be changed only between fights.")
    rates = {board.id: new.pricing.cell_price(board.map) / old.pricing.cell_price(board.map) for board in before.boards}
    # An option that the house rules have changed goes by them, whatever the game had before.
    usual = rule_set(chosen.name).data.options
    open_options = {key for key, value in new.data.options.items() if value == usual[key]}
    tx.rules = new
    tx.set(
        rules=chosen.name,
        house_rules=chosen.house_rules,
        unused_house_rules="",
        state={},
        public_state={},
        options={key: value for key, value in before.options.items() if key in open_options},
        boards=tuple(_repriced(board, rates[board.id]) for board in before.boards),
        tokens=tuple(_converted(token, before.board_of(token).map, old, new) for token in before.tokens),
    )
    tx.encounter = new.on_adopted(tx.encounter)
    check_grids(tx.encounter)
    notes = [*_changes_of_speed(before, tx.encounter), *warnings_of_traps(tx.encounter, tx.encounter.tokens)]
    barriers = sum(wall.cost > 0 for board in before.boards if rates[board.id] != 1 for wall in board.map.walls)
    if barriers:
        notes.append(message("orders.barriers-repriced", count=barriers))
    if unused := {key for token in before.tokens for key in token.traits} - fields_of(new).keys():
        notes.append(message("orders.traits-unused", keys=sorted(unused)))
    if before.house_rules and old.data.title == rule_set(before.rules).data.title:
        notes.append(message("orders.house-rules-dropped"))
    what = message("orders.rules-changed", title=new.data.title)
    tx.log("note", None, what, notes=notes, secret=True, announced=True)


def _repriced(board: Board, rate: Fraction) -> Board:
    if rate == 1 or not any(wall.cost for wall in board.map.walls):
        return board
    walls = tuple(replace(wall, cost=wall.cost * rate) for wall in board.map.walls)
    return replace(board, map=replace(board.map, walls=walls))


def _converted(token: Token, map: Map, old: RuleSet, new: RuleSet) -> Token:
    """A speed that was typed keeps its number of cells, unless the rules count a whole minute's move in inches."""

    def points_a_cell(rules: RuleSet) -> Fraction:
        in_inches = rules.pricing.points_an_inch * map.cell_feet / FEET_AN_INCH
        return in_inches if in_inches and not map.cell_miles else rules.pricing.cell_price(map)

    rate, speed = points_a_cell(new) / points_a_cell(old), token.speed
    leaves_inches = old.pricing.points_an_inch and not new.pricing.points_an_inch and not map.cell_miles
    if leaves_inches and speed is None and (inches := token.traits.get("move")) is not None:
        speed = exact(inches) * old.pricing.points_an_inch
    speeds = {mode: each * rate for mode, each in token.speeds.items()}
    return replace(token, facing=None, speed=None if speed is None else speed * rate, speeds=speeds, state={})


def _changes_of_speed(before: Encounter, after: Encounter) -> Iterator[Message]:
    """Give one note for each group of tokens whose speed reads differently under the new rules."""
    changes: dict[tuple[str, str], list[Token]] = {}
    for was, now in zip(before.tokens, after.tokens, strict=True):
        old_speed = rules_of(before, was).display.speed_in_words(before, was)
        new_speed = rules_of(after, now).display.speed_in_words(after, now)
        changes.setdefault((old_speed, new_speed), []).append(now)
    for (old_speed, new_speed), tokens in changes.items():
        if old_speed != new_speed:
            who = tokens if len(tokens) <= _MOST_NAMED else message("orders.token-count", count=len(tokens))
            yield message("orders.speed-converted", who=who, old=old_speed, new=new_speed)


def _house_rules(tx: Transaction, args: Arguments) -> None:
    given = text_or_phrase(args)
    if isinstance(given, Text) and args:
        _take_from_the_form(tx, given.text, args)
        return
    args.end()
    keyword = given.casefold() if isinstance(given, str) else None
    own = tx.encounter.house_rules or tx.encounter.unused_house_rules
    try:
        if keyword == "on":
            text = own
            if not own:
                raise Refusal("not-allowed", "This game has no house rules of its own. Name a file of them.")
            rule_set(tx.encounter.rules, own)  # The text may have come in a damaged save.
        elif keyword == "off":
            text = ""
        else:
            chosen = read_house_rules(Path(str(unwrapped(given))).expanduser(), tx.encounter.rules)
            if chosen.name != tx.encounter.rules:
                _change_base(tx, chosen)
                return
            text = chosen.house_rules
    except (FileError, RuntimeError) as error:
        raise Refusal("unknown", str(error)) from None
    _lay_over(tx, text, unused="" if text else own)


def _take_from_the_form(tx: Transaction, text: str, args: Arguments) -> None:
    """The form gives the text itself, then "keeping", then those of the game's own options that still hold."""
    if not args.take_next("keeping"):
        raise args.refusal("Name one file.")
    kept = []
    while args:
        kept.append(args.word())
    tx.set(options={key: value for key, value in tx.encounter.options.items() if key in kept})
    _lay_over(tx, text, unused="" if text else tx.encounter.unused_house_rules)


def _lay_over(tx: Transaction, text: str, unused: str) -> None:
    tx.set(house_rules=text, unused_house_rules=unused)
    tx.rules = rules_of(tx.encounter)
    check_grids(tx.encounter)
    for token in tx.encounter.tokens:
        check_limits(tx.rules, tx.encounter, token)
    tx.log("note", None, message("orders.house-rules-on" if text else "orders.house-rules-off"), announced=True)
    if warnings := list(warnings_of_traps(tx.encounter, tx.encounter.tokens)):
        tx.log("note", None, message("stuck.beware"), notes=warnings, secret=True, announced=True)


def _change_base(tx: Transaction, chosen: ChosenRules) -> None:
    if tx.encounter.fight:
        base = rule_set(chosen.name).data.title
        raise Refusal(
            "not-allowed", f"These house rules are based on {base}. The rules can be changed only between fights."
        )
    _adopt(tx, chosen)


ORDERS = (
    TableOrder("rules", "ID", "Between fights: change the rule set, converting speeds cell for cell.", _change_rules),
    TableOrder("house-rules", "FILE | off | on", "Lay a file of your own values over the rule set’s.", _house_rules),
)
