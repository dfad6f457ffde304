"""Orders that settle who goes before whom, and the dice that are typed in for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.fight import crowd_of
from hexstride.errors import Refusal, did_you_mean
from hexstride.model.encounter import Side
from hexstride.model.tokens import PARTY, Token
from hexstride.points import figure
from hexstride.ruleset import turns
from hexstride.ruleset.interface import TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


@contextmanager
def _reordering(play: Play) -> Iterator[None]:
    """The turn stays where it is. But until anyone has acted, it follows whoever comes first."""
    before = play.encounter
    fresh = before.fight and before.round == 1 and before.turn == turns.first_turn(play.rules, before)
    yield
    if fresh and not any(token.tally.outset for token in before.tokens):
        play.set(turn=turns.first_turn(play.rules, play.encounter))


def _typed_roll(play: Play, words: Words) -> None:
    numbers = [words.whole(least=1)]
    while words:
        numbers.append(words.whole(least=1))
    play.set(dice=replace(play.encounter.dice, typed=tuple(numbers)))
    play.log("roll", None, f"The next dice will show {', '.join(map(str, numbers))}", secret=True)


def _roll_initiative(play: Play, words: Words) -> None:
    named = words.tokens()
    if play.rules.phases:
        raise Refusal("not-allowed", f"Under {play.rules.data.title} nobody takes turns.")
    die = play.rules.data.initiative_die
    fighters = [token for token in named or play.encounter.tokens if token.fighting]
    if not fighters:
        raise Refusal("not-allowed", "There is nobody to roll for.")
    by_sides = play.rules.turns(play.encounter) == "sides"
    groups: dict[object, list[Token]] = {}
    for token in fighters:
        # A rider acts with the mount.
        mount = play.encounter.walker(token)
        groups.setdefault(token.side if by_sides else crowd_of(mount), []).append(token)
    with _reordering(play):
        for members in groups.values():
            first = members[0]
            who = first.side if by_sides else first.name + (f" and {len(members) - 1} more" if members[1:] else "")
            shown = Fraction(
                play.roll(
                    die, f"Initiative for {who}", secret=any(t.side != PARTY or t.hidden or t.alias for t in members)
                )
            )
            if by_sides:
                _set_side(play, first.side, shown)
            else:
                _set_tokens(play, members, shown)


def _set_initiative(play: Play, words: Words) -> None:
    number = words.number(least=None)
    with _reordering(play):
        if play.rules.turns(play.encounter) == "sides":
            side = _side(play, words.phrase())
            _set_side(play, side.name, number)
            who = side.name
        else:
            tokens = [words.token(), *words.tokens()]
            _set_tokens(play, tokens, number)
            who = tokens[0].name
    play.log("edit", None, f"Initiative: {who} {figure(number)}", secret=True)


def _set_side(play: Play, name: str, initiative: Fraction) -> None:
    sides = [Side(name, initiative) if side.name == name else side for side in play.encounter.sides]
    play.set(sides=tuple(sorted(sides, key=lambda side: (side.initiative is None, -(side.initiative or 0)))))


def _set_tokens(play: Play, tokens: list[Token], initiative: Fraction) -> None:
    """They also take one rank, so that a tie with another token does not split them."""
    rank = min(token.rank for token in tokens)
    play.encounter = play.encounter.with_tokens(*(replace(t, initiative=initiative, rank=rank) for t in tokens))


def _side(play: Play, typed: str) -> Side:
    name = typed.strip().casefold()
    sides = {side.name: side for side in play.encounter.sides}
    if name not in sides:
        raise Refusal("unknown", f'There is no side called "{name}".{did_you_mean(name, sides)}')
    return sides[name]


def _reorder_sides(play: Play, words: Words) -> None:
    last = words.take_last("last")
    moved = _side(play, words.rest() if last else words.up_to("before").rest())
    others = [side for side in play.encounter.sides if side != moved]
    ahead_of = None if last else _side(play, words.phrase())
    if ahead_of == moved or not others:
        raise words.puzzled("It takes two different sides.")
    at = others.index(ahead_of) if ahead_of else len(others)
    moved = replace(moved, initiative=(ahead_of or others[-1]).initiative)
    with _reordering(play):
        play.set(sides=(*others[:at], moved, *others[at:]))
    play.log("edit", None, f"The turn of the {moved.name} is moved", secret=True)


def _reorder(play: Play, words: Words) -> None:
    last = words.take_last("last")
    names = words if last else words.up_to("before")
    moved = [names.token(), *names.tokens()]
    ahead_of = None if last else words.token()
    words.end()
    encounter = play.encounter
    singly = encounter.fight and play.rules.turns(encounter) == "tokens"
    everyone = (
        turns.by_initiative(list(encounter.tokens))
        if singly
        else sorted(encounter.tokens, key=lambda t: t.place_in_file)
    )
    others = [token for token in everyone if token not in moved]
    if ahead_of in moved or not others:
        raise words.puzzled("A token cannot go before itself.")
    at = others.index(ahead_of) if ahead_of else len(others)
    if singly:
        neighbour = ahead_of or next((token for token in reversed(others) if token.fighting), others[-1])
        moved = [replace(token, initiative=neighbour.initiative) for token in moved]
    lineup = [*others[:at], *moved, *others[at:]]
    with _reordering(play):
        key = "rank" if singly else "marching"
        play.encounter = encounter.with_tokens(*(replace(token, **{key: n}) for n, token in enumerate(lineup, 1)))
    play.log("edit", moved[0], "takes another place in the order", secret=True)


ORDERS = (
    TableOrder("roll", "N...", "The next dice show these numbers, for those who roll real ones.", _typed_roll),
    TableOrder(
        "roll-initiative",
        "[NAME...]",
        "Roll for each side, or for each token; like creatures share a roll.",
        _roll_initiative,
    ),
    TableOrder(
        "set-initiative",
        "N SIDE | N NAME...",
        "Type in the initiative of a side, or of tokens.",
        _set_initiative,
    ),
    TableOrder("reorder", "NAME... before NAME | last", "Move tokens in the turn or marching order.", _reorder),
    TableOrder("reorder-sides", "SIDE before SIDE | last", "Move a side in the turn order.", _reorder_sides),
)
