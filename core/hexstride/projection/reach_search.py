"""A reach that may take longer to find than the hand can wait, as among many patches of terrain with no grid."""

from collections.abc import Callable
from functools import cached_property

from hexstride.frame.board import ReachFrame
from hexstride.interaction.bands import open_bands
from hexstride.model.encounter import Encounter
from hexstride.pausing import StillSearching, pausing_after
from hexstride.projection.overlays import overlays_for
from hexstride.projection.reach import reach_frame
from hexstride.projection.reuse import kept_over_wounds

STEP_S = 0.008


class ReachSearch:
    """A slow reach fills in: first where straight lines lead, then the rest, and then its bands.

    Any other has nothing `to_go`. That goes by the size of the search, and not by the clock.
    """

    def __init__(self, encounter: Encounter, token_id: int) -> None:
        self._encounter, self._token_id = encounter, token_id
        self._overlays = overlays_for(encounter.board_of(encounter.by_id[token_id]))
        self._is_drawn = encounter.fight and not encounter.by_id[token_id].dead
        self._so_far: ReachFrame | None = None

    @cached_property
    def _is_slow(self) -> bool:
        return self._is_drawn and self._overlays.is_slow(self._encounter, self._token_id)

    @cached_property
    def to_go(self) -> list[Callable[[Encounter, int], ReachFrame]]:
        bands = open_bands(self._encounter, self._token_id) if self._is_drawn else ()
        if self._is_slow or any(self._overlays.is_slow(band.after, self._token_id) for band in bands):
            return [self._overlays.reach_frame, self._overlays.with_bands]
        return []

    def frame(self, verb: str | None = None, *, bands: bool = True) -> ReachFrame:
        """Give what is known so far of `reach_frame`."""
        if not ((bands or self._is_slow) and self.to_go):
            return reach_frame(self._encounter, self._token_id, verb, bands=bands)
        if self._so_far is None:
            first = self._overlays.quick_frame if self._is_slow else self._overlays.reach_frame
            self._so_far = first(self._encounter, self._token_id)
        return self._so_far

    def step(self) -> None:
        try:
            with pausing_after(STEP_S):
                self._so_far = self.to_go[0](self._encounter, self._token_id)
        except StillSearching:
            return
        del self.to_go[0]


@kept_over_wounds
def reach_search(encounter: Encounter, token_id: int) -> ReachSearch:
    return ReachSearch(encounter, token_id)
