"""Who would be in a fight that started now."""

import math

from hexstride.knowledge.senses import sees
from hexstride.knowledge.vision import is_visible
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import PARTY, Token
from hexstride.movement.map_index import nav_grid_of

_COMPANY_FEET = 60


def likely_fighters(encounter: Encounter) -> list[Token]:
    """List the party on the referee's map and the foes that it can see, with any mounts and riders.

    Walls, closed doors and darkness count even with no fog. With no party there, it is all who are not hidden.
    """
    living = [token for token in encounter.tokens_on(encounter.board) if not token.dead]
    party = [token for token in living if token.side == PARTY]
    if not party:
        return [token for token in living if not token.hidden]
    foes = (token for token in living if token.is_foe_of(party[0]) and is_visible(encounter, token))
    seen = [foe for foe in foes if any(sees(encounter, member, foe) for member in party)]
    bodies = {encounter.bearer(token).id for token in (*party, *seen)}
    return [token for token in living if encounter.bearer(token).id in bodies]


def company_of(encounter: Encounter, fighters: list[Token]) -> list[Token]:
    """List the others who stand near a foe among the fighters, on its side and with no wall between.

    The hidden and those of a prepared group are left out, since they wait for the referee's word.
    """
    board, taken = encounter.board, {token.id for token in fighters}
    foes, far = [token for token in fighters if token.side != PARTY], _COMPANY_FEET / board.map.cell_feet

    def is_with_a_foe(token: Token) -> bool:
        near = (foe for foe in foes if foe.side == token.side and math.dist(foe.point, token.point) <= far)
        pairs = [(foe.point, token.point) for foe in near]
        return bool(pairs) and any(nav_grid_of(board).in_sight(pairs))

    waiting = (t for t in encounter.tokens_on(board) if not (t.id in taken or t.dead or t.hidden or t.group))
    return list(filter(is_with_a_foe, waiting))
