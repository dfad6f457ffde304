"""The encounter as the players know it."""

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.knowledge.conditions import known_conditions, names_another
from hexstride.knowledge.disguises import apparent_side
from hexstride.knowledge.lighting import light_as_seen
from hexstride.knowledge.maps import known_board
from hexstride.knowledge.senses import ASSUMED_DARKVISION
from hexstride.knowledge.stairs import known_stairs
from hexstride.knowledge.vision import boards_known, is_in_view, is_visible, light_known
from hexstride.knowledge.zones import known_zones, with_known_harms
from hexstride.model.dice import Dice
from hexstride.model.encounter import Encounter, Side, Turn
from hexstride.model.lights import Lamp
from hexstride.model.maps import Board, Map
from hexstride.model.tokens import PARTY, RoundUsage, Token
from hexstride.points import ZERO


@cached_on_first_argument()
def known(encounter: Encounter) -> Encounter:
    """Build an ordinary encounter from what the players know. Any rule or search can run on it."""
    visible = visible_tokens(encounter)
    zones = known_zones(encounter, visible)
    as_seen = known_tokens(encounter).values()
    tokens = tuple([with_known_harms(each, encounter, zones) if each.usage.harmed else each for each in as_seen])
    present = dict.fromkeys(token.side for token in tokens)
    ordered = [*(side.name for side in encounter.sides if side.name in present), *present]

    def is_ours(turn: Turn | None) -> bool:
        """Any other turn is just the referee's, so that an unseen token's looks like the rest."""
        return turn == PARTY or (isinstance(turn, int) and turn in visible and apparent_side(visible[turn]) == PARTY)

    return Encounter(
        name=encounter.name if encounter.titled else "",
        rules=encounter.rules,
        boards=tuple(
            _known_board(encounter, board) for board in encounter.boards if board.id in boards_known(encounter)
        ),
        tokens=tokens,
        shown=encounter.on_table,
        on_table=encounter.on_table,
        options=encounter.options,
        house_rules=encounter.house_rules,
        fight=encounter.fight,
        round=encounter.round,
        turn=encounter.turn if is_ours(encounter.turn) else None,
        taken=tuple(
            turn
            for turn in encounter.taken
            if is_ours(turn) or (is_ours(encounter.turn) and turn in {*visible, *present})
        ),
        sides=tuple(map(Side, dict.fromkeys(ordered))),
        metric=encounter.metric,
        steady_infravision=encounter.steady_infravision,
        phase=encounter.phase,
        seconds=encounter.seconds,
        timers=tuple(timer for timer in encounter.timers if timer.shown),
        zones=tuple(zones.values()),
        stairs=known_stairs(encounter, boards_known(encounter)),
        public_state=encounter.public_state,
        dice=Dice(seed=0),
        withheld=encounter.withheld,
    )


@cached_on_first_argument()
def visible_tokens(encounter: Encounter) -> dict[int, Token]:
    """Give all the tokens that are visible, by their ids."""
    boards = boards_known(encounter)
    unfogged = {board.id for board in encounter.boards if board.id in boards and board.fog.kind == "off"}
    return {
        token.id: token
        for token in encounter.tokens
        if (not token.hidden if token.board in unfogged and token.effects.seen else is_visible(encounter, token))
    }


def _known_board(encounter: Encounter, board: Board) -> Board:
    """The players know the light that they see. Of the lights themselves, they know those that they could pick up."""
    if board.ambient == "bright" and not board.lamps and light_known(encounter, board.id) is None:
        return known_board(board)
    dropped = tuple(
        Lamp(light.kind, lamp.point, light)
        for lamp in board.lamps
        if lamp.light.kind and (light := light_as_seen(lamp.light)) and is_in_view(board, lamp.point)
    )
    seen_light = light_known(encounter, board.id)
    return replace(known_board(board), ambient=board.ambient, lamps=dropped, seen_light=seen_light)


@cached_on_first_argument(4)
def _last_known(map: Map, withheld: tuple[str, ...], fog: str) -> dict[int, tuple[Token, Token]]:
    """For each token's id, the token as it last was, and as it was then known."""
    return {}


@cached_on_first_argument()
def known_tokens(encounter: Encounter) -> dict[int, Token]:
    """Give the visible tokens as the players know them, but for the harms that they have met.

    Most are untouched by an order. Only one that names another depends on who else is seen.
    """
    visible, found = visible_tokens(encounter), {}
    boards = [board for board in encounter.boards if board.id in boards_known(encounter)]
    kept = {board.id: _last_known(board.map, encounter.withheld, board.fog.kind) for board in boards}
    for token in visible.values():
        last = kept[token.board].get(token.id)
        if last is None or last[0] is not token or token.carried or (token.conditions and names_another(token)):
            last = kept[token.board][token.id] = token, _known_token(token, visible, encounter)
        found[token.id] = last[1]
    return found


def _known_token(token: Token, visible: dict[int, Token], encounter: Encounter) -> Token:
    carried = token.carried if token.carried and token.carried.by in visible else None
    conditions, effects = known_conditions(token, visible)
    if apparent_side(token) == PARTY:
        if token.side != PARTY:
            token = replace(token, side=PARTY, image=None if token.alias else token.image)
        return replace(
            token,
            name=token.alias or token.name,
            alias=None,
            disguise=None,
            notes=None,
            stat_block=None,
            group=None,
            carried=carried,
            conditions=conditions,
            effects=effects,
        )
    points = "points" not in encounter.withheld
    watched = encounter.board_of(token).fog.kind == "off"  # Under fog it may have spent points out of sight.
    return Token(
        token.id,
        token.alias or token.name,
        token.board,
        token.point,
        side=apparent_side(token),
        size=token.size,
        drawn_in=token.drawn_in,
        turned=token.turned,
        facing=token.facing,
        speed=token.speed if points else ZERO,
        speeds=token.speeds if points else {},
        usage=replace(token.usage, turn_start=None, provoked=(), harmed=()) if points and watched else RoundUsage(),
        traits=token.traits if points else {},
        mode=token.mode,
        reach=ZERO if "threats" in encounter.withheld else token.reach,
        elevation=token.elevation,
        hanging=token.hanging,
        light=light_as_seen(token.light),
        darkvision=ASSUMED_DARKVISION,
        conditions=conditions,
        effects=replace(effects, reach="usual") if "threats" in encounter.withheld else effects,
        looks_bloodied=token.bloodied and "wounds" not in encounter.withheld,
        blocks=token.blocks,
        image=None if token.alias else token.image,
        initiative=token.initiative,
        rank=token.rank,
        fighting=token.fighting,
        carried=carried,
        state={key: value for key, value in token.state.items() if key != "private"},
    )
