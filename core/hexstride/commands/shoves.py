"""Orders that move or hold a foe against its will."""

from functools import partial

from hexstride.caching import cached_on_first_argument
from hexstride.engine.arguments import Arguments
from hexstride.engine.holding import take_hold
from hexstride.engine.orders import Ask, TokenOrder
from hexstride.engine.pushing import require_threat, shove
from hexstride.engine.transaction import Transaction
from hexstride.errors import BadValue
from hexstride.model.encounter import Encounter
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.movement.creatures import are_adjacent, threatens, tokens_near


def _shove(tx: Transaction, token: Token, args: Arguments, *, pulling: bool) -> None:
    other = args.token()
    feet = args.number() if args else None
    args.end()
    if feet == 0:
        raise BadValue("the distance must be more than 0")
    other = require_threat(tx, token, other, "pull" if pulling else "push")
    shove(tx, token, other, feet, pulling=pulling)
    _draw_into_the_fight(tx, token, other)


def _grab(tx: Transaction, token: Token, args: Arguments) -> None:
    other = args.token()
    args.end()
    other = require_threat(tx, token, other, "grab")
    take_hold(tx, token, other)
    _draw_into_the_fight(tx, token, other)


def _draw_into_the_fight(tx: Transaction, *tokens: Token) -> None:
    """Whoever lays hands on a foe, or has them laid on it, is no longer a bystander. Nor are its riders."""
    for token in tokens if tx.encounter.fight else ():
        for each in (tx.current(token), *tx.encounter.carried_by(token)):
            if not (each.fighting or each.dead):
                tx.log("action", tx.change(each, fighting=True), message("orders.joins-fight"))


@cached_on_first_argument(16)
def _foes_in_reach(encounter: Encounter, token_id: int) -> tuple[Token, ...]:
    token = encounter.by_id[token_id]
    foes = (foe for foe in tokens_near(encounter, token) if foe.is_foe_of(token) and not foe.dead)
    return tuple(foe for foe in foes if threatens(encounter, token, foe))


def _has_a_foe_in_reach(encounter: Encounter, token: Token) -> bool:
    return bool(_foes_in_reach(encounter, token.id))


def _has_a_foe_to_grab(encounter: Encounter, token: Token) -> bool:
    return any(not foe.held_by for foe in _foes_in_reach(encounter, token.id))


def _has_a_foe_to_pull(encounter: Encounter, token: Token) -> bool:
    """One that is next to it can come no nearer."""
    return any(not are_adjacent(encounter, token, foe) for foe in _foes_in_reach(encounter, token.id))


_on_a_foe = partial(
    TokenOrder, players=True, asks=(Ask("foe", "a foe within its reach"),), applies=_has_a_foe_in_reach, comes_last=True
)

ORDERS = (
    _on_a_foe(
        "push",
        "NAME [FEET]",
        "Move a foe within its reach straight away from it, one cell unless told. It costs nothing.",
        partial(_shove, pulling=False),
        label="Shove",
    ),
    _on_a_foe(
        "pull",
        "NAME [FEET]",
        "Move a foe within its reach straight towards it, one cell unless told. It costs nothing.",
        partial(_shove, pulling=True),
        label="Pull",
        applies=_has_a_foe_to_pull,
    ),
    _on_a_foe(
        "grab",
        "NAME",
        "Hold a foe within its reach, and drag it behind at a surcharge.",
        _grab,
        label="Grab",
        applies=_has_a_foe_to_grab,
    ),
)
