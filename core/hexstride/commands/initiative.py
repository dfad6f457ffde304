"""Orders that settle who goes before whom, and the dice that are typed in for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.fight import crowd_key
from hexstride.engine import turns
from hexstride.engine.arguments import Arguments
from hexstride.engine.orders import TableOrder, TokenOrder
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal, did_you_mean
from hexstride.knowledge.vision import is_in_party
from hexstride.model.encounter import Side
from hexstride.model.messages import Message, message
from hexstride.model.tokens import PARTY, Token


@contextmanager
def _reordering(tx: Transaction) -> Iterator[None]:
    """Wrap a change of the turn order. If nobody has acted yet, the turn goes to whoever is now first."""
    was_open = turns.is_order_open(tx.rules, tx.encounter)
    yield
    if was_open:
        tx.set(turn=turns.first_turn(tx.rules, tx.encounter))


def _typed_roll(tx: Transaction, args: Arguments) -> None:
    numbers = [args.whole(least=1)]
    while args:
        numbers.append(args.whole(least=1))
    tx.set(dice=replace(tx.encounter.dice, typed=tuple(numbers)))
    tx.log("roll", None, message("orders.next-dice", numbers=numbers), secret=True)


def _roll_initiative(tx: Transaction, args: Arguments) -> None:
    only_missing = args.take_last("missing")
    named = args.tokens()
    if tx.rules.turns.phases:
        raise Refusal("not-allowed", f"Under {tx.rules.data.title} nobody takes turns.")
    fighters = [token for token in named or tx.encounter.tokens if token.fighting]
    if not fighters:
        raise Refusal("not-allowed", "There is nobody to roll for.")
    roll_initiative_for(tx, fighters, only_missing=only_missing)
    if not tx.events:
        raise Refusal("not-allowed", "Everyone has an initiative already.")


def roll_initiative_for(tx: Transaction, fighters: list[Token], *, only_missing: bool) -> None:
    """Roll once for each side, or for each crowd. A side has no bonus."""
    by_sides = tx.rules.turns.kind(tx.encounter) == "sides"
    numbered_sides = {side.name for side in tx.encounter.sides if side.initiative is not None}
    crowds: dict[tuple[object, int], list[Token]] = {}
    for token in fighters:
        has_number = token.side in numbered_sides if by_sides else token.initiative is not None
        if not (only_missing and (has_number or token.dead)):
            mount = tx.encounter.walker(token)  # A rider acts with the mount.
            key = (token.side, 0) if by_sides else (crowd_key(mount), mount.initiative_bonus)
            crowds.setdefault(key, []).append(token)
    with _reordering(tx):
        for (_, bonus), members in crowds.items():
            true_side_told = by_sides and members[0].side != PARTY
            secret = true_side_told or any(not is_in_party(token) or token.alias for token in members)
            purpose = _purpose_of_roll(members, by_sides=by_sides)
            purpose = message("groups.with-bonus", purpose=purpose, bonus=f"{bonus:+}") if bonus else purpose
            total = Fraction(tx.roll(tx.rules.data.initiative_die, purpose, secret=secret) + bonus)
            if by_sides:
                _set_side(tx, members[0].side, total)
            else:
                _set_tokens(tx, members, total)


def _clear_initiative(tx: Transaction, args: Arguments) -> None:
    named = args.tokens()
    with _reordering(tx):
        tx.encounter = tx.encounter.with_tokens(*(replace(t, initiative=None) for t in named or tx.encounter.tokens))
        if not named:
            # An order that came from the dice goes with them, and the party is first again.
            sides = sorted(tx.encounter.sides, key=lambda side: side.name != PARTY or side.initiative is None)
            tx.set(sides=tuple(Side(side.name) for side in sides))
    tx.log("edit", None, message("groups.initiative-cleared"), secret=True)


def _after(tx: Transaction, token: Token, args: Arguments) -> None:
    leader = args.token()
    args.end()
    tx.require_fight()
    if leader.id == token.id:
        raise args.refusal("A token cannot go after itself.")
    if tx.rules.turns.kind(tx.encounter) != "tokens":
        raise Refusal(
            "not-allowed", f"Tokens take no turns of their own here. Put {token.name} on {leader.name}’s side."
        )
    if not leader.fighting:
        raise Refusal("not-allowed", f"{leader.name} is not in the fight.")
    order = [other for other in turns.by_initiative(list(tx.encounter.tokens)) if other.id != token.id]
    order.insert(order.index(leader) + 1, replace(token, initiative=leader.initiative, fighting=True))
    with _reordering(tx):
        tx.encounter = tx.encounter.with_tokens(*(replace(each, rank=n) for n, each in enumerate(order, 1)))
    # Unless it has acted, it has a turn in this round just if its leader's is not over.
    if not token.usage.turn_start:
        taken = [turn for turn in tx.encounter.taken if turn != token.id]
        tx.set(taken=(*taken, token.id) if leader.id in taken else tuple(taken))
    tx.log("edit", token, message("groups.goes-after", other=leader), secret=True)


def _purpose_of_roll(members: list[Token], *, by_sides: bool) -> Message:
    first, *others = members
    if others and not by_sides:
        return message("orders.initiative-for-crowd", who=first, others=len(others))
    return message("orders.initiative-for", who=first.side if by_sides else first)


def _set_initiative(tx: Transaction, args: Arguments) -> None:
    number = args.number(least=None)
    who: Token | str
    with _reordering(tx):
        if tx.rules.turns.kind(tx.encounter) == "sides":
            side = _side(tx, args.phrase())
            _set_side(tx, side.name, number)
            who = side.name
        else:
            tokens = [args.token(), *args.tokens()]
            _set_tokens(tx, tokens, number)
            who = tokens[0]
    tx.log("edit", None, message("orders.initiative-set", who=who, number=number), secret=True)


def _set_side(tx: Transaction, name: str, initiative: Fraction) -> None:
    sides = [Side(name, initiative) if side.name == name else side for side in tx.encounter.sides]
    tx.set(sides=tuple(sorted(sides, key=lambda side: (side.initiative is None, -(side.initiative or 0)))))


def _set_tokens(tx: Transaction, tokens: list[Token], initiative: Fraction) -> None:
    """Give the tokens one initiative and one rank, so that a tie with another token does not split them."""
    rank = min(token.rank for token in tokens)
    tx.encounter = tx.encounter.with_tokens(*(replace(t, initiative=initiative, rank=rank) for t in tokens))


def _side(tx: Transaction, typed: str) -> Side:
    name = typed.strip().casefold()
    sides = {side.name: side for side in tx.encounter.sides}
    if name not in sides:
        raise Refusal("unknown", f'There is no side called "{name}".{did_you_mean(name, sides)}')
    return sides[name]


def _reorder_sides(tx: Transaction, args: Arguments) -> None:
    last = args.take_last("last")
    moved = _side(tx, args.rest() if last else args.up_to("before").rest())
    others = [side for side in tx.encounter.sides if side != moved]
    ahead_of = None if last else _side(tx, args.phrase())
    if ahead_of == moved or not others:
        raise args.refusal("It takes two different sides.")
    at = others.index(ahead_of) if ahead_of else len(others)
    moved = replace(moved, initiative=(ahead_of or others[-1]).initiative)
    with _reordering(tx):
        tx.set(sides=(*others[:at], moved, *others[at:]))
    tx.log("edit", None, message("orders.side-reordered", side=moved.name), secret=True)


def _reorder(tx: Transaction, args: Arguments) -> None:
    last = args.take_last("last")
    names = args if last else args.up_to("before")
    moved = [names.token(), *names.tokens()]
    ahead_of = None if last else args.token()
    args.end()
    encounter = tx.encounter
    by_initiative = encounter.fight and tx.rules.turns.kind(encounter) == "tokens"
    everyone = (
        turns.by_initiative(list(encounter.tokens))
        if by_initiative
        else sorted(encounter.tokens, key=lambda t: t.place_in_file)
    )
    others = [token for token in everyone if token not in moved]
    if ahead_of in moved or not others:
        raise args.refusal("A token cannot go before itself.")
    at = others.index(ahead_of) if ahead_of else len(others)
    if by_initiative:
        neighbour = ahead_of or next((token for token in reversed(others) if token.fighting), others[-1])
        moved = [replace(token, initiative=neighbour.initiative) for token in moved]
    new_order = [*others[:at], *moved, *others[at:]]
    with _reordering(tx):
        key = "rank" if by_initiative else "marching"
        tx.encounter = encounter.with_tokens(*(replace(token, **{key: n}) for n, token in enumerate(new_order, 1)))
    tx.log("edit", moved[0], message("orders.reordered"), secret=True)


ORDERS = (
    TableOrder("roll", "N...", "The next dice show these numbers, for those who roll real ones.", _typed_roll),
    TableOrder(
        "roll-initiative",
        "[NAME...] [missing]",
        "Roll for each side or token, or only where a number is missing. Like creatures share a roll.",
        _roll_initiative,
    ),
    TableOrder(
        "clear-initiative", "[NAME...]", "Blank the initiative of everyone, or of those named.", _clear_initiative
    ),
    TokenOrder("after", "NAME", "Join the fight, and take its turn right after another, such as its summoner.", _after),
    TableOrder(
        "set-initiative",
        "N SIDE | N NAME...",
        "Type in the initiative of a side, or of tokens.",
        _set_initiative,
    ),
    TableOrder("reorder", "NAME... before NAME | last", "Move tokens in the turn or marching order.", _reorder),
    TableOrder("reorder-sides", "SIDE before SIDE | last", "Move a side in the turn order.", _reorder_sides),
)
