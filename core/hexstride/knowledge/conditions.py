"""A token's conditions as the players know them."""

from msgspec.structs import replace

from hexstride.model.conditions import Condition, Effects
from hexstride.model.tokens import Token


def names_another(token: Token) -> bool:
    """Say whether any of its conditions mentions a token or a side."""
    return any(each.by is not None or (each.ends and each.ends.turn is not None) for each in token.conditions)


def known_conditions(token: Token, visible: dict[int, Token]) -> tuple[tuple[Condition, ...], Effects]:
    """Give the conditions and their effects, with no mention of a token or a side that is not in view."""
    if not token.conditions:
        return (), token.effects
    in_view = {None, *visible, *(other.side for other in visible.values() if not other.disguise)}
    conditions = tuple(
        Condition(
            condition.name,
            condition.last_round,
            condition.ends if condition.ends and condition.ends.turn in in_view else None,
            condition.by if condition.by in visible else None,
        )
        for condition in token.conditions
    )
    return conditions, replace(token.effects, shuns=tuple(other for other in token.effects.shuns if other in visible))
