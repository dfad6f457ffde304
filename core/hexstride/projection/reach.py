"""A token's reach and its foes' threatened areas, as shapes."""

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import refusal_of, token_orders
from hexstride.frame.board import BandFrame, ReachFrame
from hexstride.geometry.shapes import Area
from hexstride.interaction.bands import left_for_steps_before
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.projection.jumps import with_jump_band
from hexstride.projection.overlays import overlays_for
from hexstride.projection.reuse import kept_over_wounds
from hexstride.rulesets.registry import rules_of


@kept_over_wounds
@cached_on_first_argument(8)
def reach_frame(encounter: Encounter, token_id: int, verb: str | None = None, *, bands: bool = True) -> ReachFrame:
    """Draw a token's reach. Its inner zone is where the token could still do `verb`, or else attack.

    Its `bands` each take a search of their own, so a first picture may go without them.
    """
    if not encounter.fight:
        return ReachFrame()
    token = encounter.by_id[token_id]
    verb = verb or rules_of(encounter, token).pricing.attack_order
    overlays = overlays_for(encounter.board_of(token))
    if token.dead:
        frame = ReachFrame()
    elif bands:
        frame = with_jump_band(encounter, token_id, overlays.with_bands(encounter, token_id))
    else:
        frame = overlays.reach_frame(encounter, token_id)
    return replace(frame, inner=_inner(encounter, token_id, verb)) if verb else frame


@cached_on_first_argument(8)
def _inner(encounter: Encounter, token_id: int, verb: str) -> BandFrame:
    token = encounter.by_id[token_id]
    label = token_orders(rules_of(encounter, token))[verb].label.lower() or verb
    points = left_for_steps_before(encounter, token, verb)
    if points is None or refusal_of(encounter, [Command(verb, token_id)]) == "not-allowed":
        return BandFrame((), label)
    return BandFrame(overlays_for(encounter.board_of(token)).area_within(encounter, token_id, points), label)


def shift_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    """Draw where the token could shift to."""
    return overlays_for(encounter.board).shift_frame(encounter, token_id)


def threats_to(encounter: Encounter, token_id: int) -> Area:
    """Merge every foe's threatened area into one outline."""
    return overlays_for(encounter.board).threats_to(encounter, token_id)
