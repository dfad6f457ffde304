"""A preview whose route, or whose offers on another token, may take longer to find than the pointer can wait."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from hexstride.commands.dispatch import refusal_of
from hexstride.frame.board import Receipt, RouteFrame
from hexstride.interaction.choices import overruling
from hexstride.interaction.drops import Drop, Target, meaning_of_drop
from hexstride.interaction.gestures import Gesture
from hexstride.model.encounter import Encounter
from hexstride.pausing import StillSearching, pausing_after
from hexstride.projection.board import Pictures
from hexstride.projection.preview import preview, without_a_route
from hexstride.projection.shoves import with_offers

STEP_S = 0.0035  # Most routes are found in one step of this length, which leaves the rest of a frame for painting.
_DROP_STEPS = 9  # A drop is waited for as long as this many steps.
_FINDING = "Finding a way…"


class _Retried(ABC):
    """Each step tries the whole work again, and its searches go on from where they paused."""

    def __init__(self, gesture: Gesture) -> None:
        self.to_go = [gesture]
        self._paused: object = None
        self._strays = 0.0

    @abstractmethod
    def _work(self) -> None: ...

    def step(self) -> None:
        try:
            with pausing_after(STEP_S * 2 ** max(0, self._strays - 2)):
                self._work()
        except StillSearching as pause:
            # A search that hangs on an earlier part of the order, as in a jump, starts afresh at each try.
            # So the steps grow longer until the same search pauses twice. Between searches they grow slowly.
            if pause.search is None:
                self._strays += 0.25
            else:
                self._strays = 0 if pause.search is self._paused else self._strays + 1
                self._paused = pause.search
        else:
            self.to_go = []


class SlowPreview(_Retried):
    """The referee's preview.

    `over` is the token under the pointer. Once the move is known, the steps find what a drop on that would offer.
    """

    def __init__(self, encounter: Encounter, gesture: Gesture, pictures: Pictures, over: int | None = None) -> None:
        super().__init__(gesture)
        self._asked, self._over = (encounter, gesture, pictures), over
        self._move: RouteFrame | None = None

    @property
    def frame(self) -> RouteFrame:
        if self._move is None:
            return without_a_route(*self._asked, _FINDING)
        if self.to_go and self._over and self._move.receipt.refusal:
            # The refusal is held back, since an offer may yet take its place.
            name = self._asked[0].by_id[self._over].name
            return replace(self._move, receipt=Receipt(name, "", self._move.receipt.at), beyond=())
        return self._move

    def _work(self) -> None:
        self._move = self._move or preview(*self._asked)
        if self._over:
            self._move = with_offers(*self._asked, self._move, self._over)


class SlowDrop(_Retried):
    """What the referee's drop means. Its searches are kept, so that the order itself is then quick."""

    def __init__(self, encounter: Encounter, gesture: Gesture, pictures: Pictures, target: Target | None) -> None:
        super().__init__(gesture)
        self._encounter, self._gesture, self._pictures, self._target = encounter, gesture, pictures, target
        self.drop: Drop | None = None
        # An ordinary drop is settled at once, so that no click or key can come between it and its move.
        with suppress(StillSearching), pausing_after(_DROP_STEPS * STEP_S):
            self._work()
            self.to_go = []

    @property
    def frame(self) -> RouteFrame:
        frame = without_a_route(self._encounter, self._gesture, self._pictures, _FINDING)
        return replace(frame, receipt=replace(frame.receipt, hint="Esc gives up"))

    def _work(self) -> None:
        drop = meaning_of_drop(self._encounter, self._gesture, self._target)
        # The order is tried, and so is the ruling that would be offered if it were refused.
        if not drop.choices and refusal_of(self._encounter, drop.commands) == "no-points":
            overruling(drop.commands, self._encounter)
        self.drop = drop


class PlayersPreview(_Retried):
    """The players' preview, which `find` works out from what they know."""

    def __init__(self, known: Encounter, gesture: Gesture, find: Callable[[], RouteFrame | None]) -> None:
        super().__init__(gesture)
        self._known, self._gesture, self._find = known, gesture, find
        self._found: RouteFrame | None = None

    @property
    def frame(self) -> RouteFrame | None:
        return without_a_route(self._known, self._gesture, {}, _FINDING) if self.to_go else self._found

    def _work(self) -> None:
        self._found = self._find()
