"""What one token finds when it looks at another: the distance, sight, cover and flanking."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from hexstride.engine.glimpsing import glimpses
from hexstride.engine.rule_set import RuleSet
from hexstride.geometry.grid import Point
from hexstride.knowledge.disguises import apparent_side
from hexstride.knowledge.lighting import light_level
from hexstride.knowledge.senses import points_of
from hexstride.model.encounter import Encounter
from hexstride.model.lights import Level
from hexstride.model.maps import Board
from hexstride.model.tokens import PARTY, Token
from hexstride.movement.cover import Cover, CoverLevel, LinesOfFire
from hexstride.movement.creatures import body_of, threatening, threatens
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.space import space_of
from hexstride.points import plain

_BRIGHTEST_FIRST: tuple[Level, ...] = ("bright", "dim", "dark")


class TargetReport(Struct, frozen=True):
    """One token looking at another, as a program is told it."""

    distance: int | float | None  # This is in feet. It is None if the two are on different maps.
    sees: bool
    light: Level
    cover: CoverLevel
    cover_name: str  # The rule set calls that cover this.
    cover_bonus: int
    in_reach: bool
    flanked: bool


def counts_alternately(rules: RuleSet, encounter: Encounter, board: Board) -> bool:
    """Say whether every second diagonal counts double on this board."""
    return board.map.grid_kind == "square" and rules.option(encounter, "diagonals") == "alternating"


def feet_between(
    rules: RuleSet, encounter: Encounter, token: Token, target: Token, position: Position | None = None
) -> Fraction:
    """Measure from the token, or from a position that it could take, to the target. Height counts."""
    board = encounter.board_of(target)
    low, high = sorted((encounter.bearer(token), encounter.bearer(target)), key=lambda each: each.elevation)
    space, cell = space_of(board), board.map.cell_feet
    start, rise = position or body_of(encounter, token), space.rise_between(low, high)
    alternating = counts_alternately(rules, encounter, board)
    cells = space.separation(start, body_of(encounter, target), rise, alternating=alternating)
    return Fraction(cells * cell).limit_denominator(1_000)


def covers_from(
    rules: RuleSet, encounter: Encounter, token: Token, target: Token, positions: Sequence[Position]
) -> list[Cover]:
    """Give the cover that the target has from the token in each of these positions."""
    lines = LinesOfFire(encounter, token, target)
    by_centres = rules.option(encounter, "cover") == "centres"
    covers = lines.by_centres(positions) if by_centres else lines.by_corners(positions)
    if rules.data.three_quarters_cover:
        return covers
    return [cover._replace(level="half") if cover.level == "three-quarters" else cover for cover in covers]


def cover_of(rules: RuleSet, encounter: Encounter, token: Token, target: Token) -> Cover:
    body = body_of(encounter, token)
    if encounter.bearer(token).id == encounter.bearer(target).id:
        return Cover("none", (body.middle, body.middle))
    return covers_from(rules, encounter, token, target, [body])[0]


def flanking_ally(rules: RuleSet, encounter: Encounter, token: Token, target: Token) -> Token | None:
    """Find an ally with whom the token flanks the target. There is none unless the option is on."""
    if not rules.option(encounter, "flanking") or not threatens(encounter, token, target):
        return None
    space, body = space_of(encounter.board_of(target)), body_of(encounter, target)

    def middle(each: Token) -> Point:
        return body_of(encounter, each).middle

    allies = (ally for ally in threatening(encounter, target) if ally.side == token.side and ally.id != token.id)
    return next((ally for ally in allies if space.are_opposite(middle(token), middle(ally), body)), None)


def light_on(encounter: Encounter, viewer: Token, target: Token) -> Level:
    """Give the level on the best lit part of the target. A party's viewer gains nothing from a hidden token's light."""
    board, for_players = encounter.board_of(target), apparent_side(viewer) == PARTY
    levels = {light_level(encounter, board, point, for_players=for_players) for point in points_of(encounter, target)}
    return min(levels, key=_BRIGHTEST_FIRST.index)


def target_report(rules: RuleSet, encounter: Encounter, token: Token, target: Token) -> TargetReport:
    together = token.board == target.board
    cover = cover_of(rules, encounter, token, target).level if together else "total"
    return TargetReport(
        plain(round(feet_between(rules, encounter, token, target), 2)) if together else None,
        glimpses(encounter, token, target),
        light_on(encounter, token, target),
        cover,
        rules.data.cover_called(cover).name,
        rules.data.cover_called(cover).bonus,
        threatens(encounter, token, target),
        flanking_ally(rules, encounter, token, target) is not None,
    )
