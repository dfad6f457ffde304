"""The chips that say how far off a target is, and whether it has cover, is flanked or is unseen."""

import math
from collections.abc import Collection
from itertools import islice

from hexstride.caching import cached_on_first_argument
from hexstride.engine.glimpsing import glimpses
from hexstride.engine.targeting import cover_of, feet_between, flanking_ally
from hexstride.frame.board import RouteFrame
from hexstride.frame.targets import TargetMark
from hexstride.geometry.grid import Point
from hexstride.interaction.gestures import Gesture
from hexstride.knowledge.passing import Footfall, with_tokens_at
from hexstride.knowledge.senses import sees
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token, width_of
from hexstride.movement.cover import Cover, LinesOfFire
from hexstride.movement.creatures import body_of, threatens
from hexstride.movement.space import space_of
from hexstride.movement.target import Target
from hexstride.projection.lengths import length_in_words
from hexstride.projection.reuse import kept_over_wounds
from hexstride.rulesets.registry import rules_of

# A drag has chips on a few foes. It tries a few more, since one that is wholly behind a wall gets none.
_MOST_SHOWN, _MOST_TRIED = 3, 5
_FURTHEST = 30  # A foe that is more cells away than this gets no chip unless it is asked about.
_ON_THE_GHOST = 0.05


def disc_of(encounter: Encounter, token: Token) -> tuple[Point, float]:
    bearer = encounter.bearer(token)
    return body_of(encounter, token).middle, (width_of(bearer.size) - bearer.drawn_in) / 2


def _mark(encounter: Encounter, token: Token, target: Token, cover: Cover, *, with_clear_line: bool) -> TargetMark:
    rules = rules_of(encounter, token)
    cells = feet_between(rules, encounter, token, target) / encounter.board_of(token).map.cell_feet
    ally = flanking_ally(rules, encounter, token, target)
    is_seen = sees(encounter, token, target) or (cover.level != "total" and glimpses(encounter, token, target))
    called, in_reach = rules.data.cover_called(cover.level), threatens(encounter, token, target)
    has_cover = cover.level != "none"
    facts = (
        length_in_words(encounter, float(cells)),
        "flanked" if ally else "in reach" if in_reach else "",
        (f"{called.name} +{called.bonus}" if called.bonus else called.name) if has_cover else "",
        "" if is_seen or cover.level == "total" else "unseen",
    )
    icons = (
        ("arrows-in-line-horizontal-bold", ally),
        ("shield-fill", has_cover),
        ("eye-slash-fill", not is_seen),
        ("sword-bold", in_reach),
    )
    centre, radius = disc_of(encounter, target)
    start = body_of(encounter, token).middle
    if has_cover:
        line, stopped_at = cover.line, LinesOfFire(encounter, token, target).stopped_at(cover)
    elif ally:
        line, stopped_at = (start, body_of(encounter, ally).middle), None
    else:
        # A token that leans round a corner has no clear line from its middle.
        is_straight = LinesOfFire(encounter, token, target).is_clear((start, centre)) if with_clear_line else False
        line, stopped_at = (start, centre) if is_straight else cover.line, None
    text, icon = " · ".join(filter(None, facts)), next((icon for icon, applies in icons if applies), "")
    return TargetMark(
        target.id, centre, radius, text, icon, line if has_cover or ally or with_clear_line else (), stopped_at
    )


@kept_over_wounds
@cached_on_first_argument(8)
def pointed_marks(encounter: Encounter, token_id: int, target_id: int) -> tuple[TargetMark, ...]:
    """Give the chip for one token looking at another. There is none for itself, its mount or the dead."""
    token, target = encounter.by_id.get(token_id), encounter.by_id.get(target_id)
    if not token or not target or token.dead or target.dead or token.board != target.board:
        return ()
    if encounter.bearer(token).id == encounter.bearer(target).id:
        return ()
    cover = cover_of(rules_of(encounter, token), encounter, token, target)
    return (_mark(encounter, token, target, cover, with_clear_line=True),)


def ghost_marks(
    encounter: Encounter, gesture: Gesture, route: RouteFrame, pinned: Collection[int] = ()
) -> tuple[TargetMark, ...]:
    """Give chips for the nearest foes, and the pinned ones, from where a drag's ghost stands."""
    token = encounter.by_id[gesture.token]
    walker, board, aim = encounter.walker(token), encounter.board_of(token), gesture.aim
    if not encounter.fight or token.dead or (route.receipt.refusal and not route.cost_labels):
        return ()
    # In the preview of a shove, the main ghost is the foe's.
    own = next((each for each in (route.ghost, *route.companions) if each.token == walker.id), None)
    if own is None:
        return ()
    space, ghost = space_of(board), own.centre
    there = space.put(walker, Target.at(board.map.grid, aim.point, aim.turned), squeezed=aim.squeezed)
    if there is None or math.dist(space.body(there).middle, ghost) > _ON_THE_GHOST:
        there = space.put_round(walker, ghost, set())  # The move would stop short of where it is aimed.
    if there is None:
        return ()
    if not route.cost_labels and space.overlaps_any(there, _standing_foes(encounter, token)):
        there = walker  # The drop is an action on that foe, and nobody moves.
    height = walker.elevation + gesture.rise if gesture.rise and there is not walker else None
    footfall = Footfall(there.point, there.drawn_in, there.turned, () if there is walker else route.line[-2:], height)
    after = with_tokens_at(encounter, {walker.id: footfall})
    return _nearest_marks(after, after.by_id[token.id], there, pinned)


def _standing_foes(encounter: Encounter, token: Token) -> list[Token]:
    foes = (other for other in encounter.tokens if other.board == token.board and other.is_foe_of(token))
    return [foe for foe in foes if not (foe.dead or foe.carried)]


def _nearest_marks(
    encounter: Encounter, token: Token, walker: Token, pinned: Collection[int]
) -> tuple[TargetMark, ...]:
    def distance(other: Token) -> float:
        return math.dist(other.point, walker.point) - width_of(other.size) / 2

    spared = {walker.id, *pinned}
    foes = (t for t in encounter.tokens if t.board == token.board and t.is_foe_of(token) and t.id not in spared)
    standing = (foe for foe in sorted(foes, key=distance) if foe.fighting and not (foe.dead or foe.down))
    rules, marks = rules_of(encounter, token), [mark for t in pinned for mark in pointed_marks(encounter, token.id, t)]
    for foe in islice(standing, _MOST_TRIED):
        if len(marks) >= _MOST_SHOWN or distance(foe) > _FURTHEST:
            break
        if (cover := cover_of(rules, encounter, token, foe)).level != "total":
            marks.append(_mark(encounter, token, foe, cover, with_clear_line=False))
    return tuple(marks)
