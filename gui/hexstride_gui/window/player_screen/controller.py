"""The referee's control of what the players see: which frame, which part of it, and whether they may touch."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexstride.files import writable
from hexstride.frame.board import Drawing
from hexstride.geometry.grid import Box, Point, grown
from hexstride.geometry.shapes import rectangle
from hexstride.model.journal import Record
from hexstride.projection.light import lights_the_players_await
from hexstride_gui.canvas.view import MapView
from hexstride_gui.long_work import LongWork
from hexstride_gui.paint.pictures import DecodedPicture
from hexstride_gui.players.screen_setup import SavedScreen, Viewport
from hexstride_gui.players.touch import TouchHandler
from hexstride_gui.players.view import PlayerView
from hexstride_gui.window.controller import GameController

_FROZEN = "The players’ screen is frozen while you prepare. Press O to show them this game."
_MOST_SAVED_SCREENS = 30


class PlayerScreenController(QObject):
    """Keeps both of the players' views up to date: the one on the other display, and the one in this window."""

    changed = Signal()

    def __init__(self, controller: GameController, view: MapView) -> None:
        super().__init__(view)
        self._controller, self._view = controller, view
        self.on_other_display, self.in_this_window = self._player_views = (
            PlayerView(controller.player_api),
            PlayerView(controller.player_api),
        )
        self.blank = False
        self.locked = False
        self.picture: DecodedPicture | None = None
        self._restored: SavedScreen | None = None  # This frame is taken up when the screen is thawed.
        self._frozen_on_closed_game = False  # The screen is frozen on a game that has since been closed.
        self._shown: Record | None = None
        self._was_preparing = False
        self._was_showing = False
        self._on_table: int | None = controller.encounter.on_table
        self._light_work = LongWork(self, self._show_the_game)
        for player_view in self._player_views:
            TouchHandler(player_view)
            player_view.reframed.connect(self.refresh)
        controller.habits.numbers_as_met = self._numbers_as_met
        controller.changed.connect(self._show_the_game)
        controller.opened.connect(self._on_game_opened)
        controller.turn_passed.connect(self._follow)
        controller.players_passed.connect(self._follow)

    @property
    def frozen(self) -> bool:
        return self._frozen_on_closed_game or self._controller.encounter.preparing

    @property
    def is_game_unshown(self) -> bool:
        """This game was opened behind a frozen screen, which has not been thawed since."""
        return self._frozen_on_closed_game

    @property
    def showing(self) -> list[PlayerView]:
        return [player_view for player_view in self._player_views if player_view.isVisible()]

    @property
    def _looking_elsewhere(self) -> bool:
        """The referee's map is not the one on the players' screen."""
        return self._frozen_on_closed_game or self._controller.encounter.shown != self._controller.encounter.on_table

    def toggle(self, what: str) -> None:
        """Switch `blank` or `locked` on or off."""
        setattr(self, what, not getattr(self, what))
        self.refresh()

    def toggle_frozen(self) -> None:
        thawing, self._frozen_on_closed_game = self.frozen, False
        if self._controller.encounter.preparing == thawing:
            self._controller.order_table("prepare", not thawing)
        self.refresh()

    def set_up(self, **changes: Any) -> None:
        settings = self._controller.settings
        if "zoom_locked" in changes:
            for player_view in self._player_views:
                player_view.camera.lock_zoom(changes["zoom_locked"])
        # The map must not glide away from under real miniatures.
        if changes.get("miniatures") and self.showing and self.showing[0].camera.is_automatic:
            self.toggle_auto_frame()
        settings.players = replace(settings.players, **changes)
        settings.save()
        self.refresh()
        if changes.get("follow"):
            self._follow()

    def frame(self, box: Box | None) -> None:
        """Show them that part of the map. None means the whole map, or under fog all that they have explored."""
        for player_view in self._player_views:
            player_view.camera.viewport = replace(player_view.camera.viewport, box=box)
        if box is None:
            self.set_up(auto_frame=False)
        self.refresh()

    def toggle_auto_frame(self) -> None:
        """Switching it off leaves their view where it is."""
        if self.on_other_display.camera.is_automatic:
            self.frame((self.showing or self._player_views)[0].camera.automatic_box)
            return
        for player_view in self._player_views:
            player_view.camera.viewport = Viewport()
        self.set_up(auto_frame=True, follow=False, zoom_locked=False)

    def show_picture(self, picture: DecodedPicture | None) -> None:
        self.picture = picture
        self.refresh()

    @property
    def saved_screen(self) -> SavedScreen | None:
        """This is what their screen showed of this game, if the game was left with that screen open."""
        return self._controller.settings.screens.get(self._game_key)

    def restore(self, saved: SavedScreen) -> None:
        """Take up a saved frame, frozen. A screen that is already open keeps its picture until it is thawed."""
        self._restored, self._on_table = saved, None
        if not self.on_other_display.isVisible():
            self._frozen_on_closed_game = False
            self._reset_frame()
            for player_view in self._player_views:
                player_view.moves.content = None
        self._freeze()
        self._controller.changed.emit()

    def forget_screen(self) -> None:
        if self._controller.settings.screens.pop(self._game_key, None):
            self._controller.settings.save()

    @property
    def _game_key(self) -> str:
        source = self._controller.session.path or self._controller.session.source
        return writable(str(source.absolute())) if source else ""

    def _save_screen(self) -> None:
        settings, key = self._controller.settings, self._game_key
        if key and self._on_table is not None and self.on_other_display.isVisible():
            screen = SavedScreen(self._on_table, self.on_other_display.camera.viewport)
            if screen != self.saved_screen:
                others = [item for item in settings.screens.items() if item[0] != key]
                settings.screens = dict([*others, (key, screen)][-_MOST_SAVED_SCREENS:])
                settings.save()

    def send_my_view(self) -> None:
        rect = self._view.in_view()
        self.frame((rect.left(), rect.top(), rect.right(), rect.bottom()))

    def ping(self, point: Point) -> None:
        self._view.ping.at(point)
        for player_view in () if self.frozen or self._looking_elsewhere else self.showing:
            player_view.ping.at(point)

    def sketch(self, drawings: Sequence[Drawing]) -> None:
        for player_view in self._player_views:
            player_view.sketches = () if self.frozen or self._looking_elsewhere else drawings
            player_view.update()

    def _numbers_as_met(self) -> bool:
        """Names are left alone until the players have something to read them from: a screen, or a snapshot."""
        controller = self._controller
        is_seen = (self.showing or controller.session.game.posted) and not self._frozen_on_closed_game
        return controller.settings.numbers_as_met and bool(is_seen)

    def number_those_in_view(self) -> None:
        """The players are about to look, and some creatures may have come into view while they could not."""
        controller = self._controller
        if not controller.settings.numbers_as_met or self.is_game_unshown:
            return
        if not self.frozen:
            if controller.session.queries.numbers_tell_of_the_unseen:
                controller.order_table("renumber")
        elif swapped := controller.session.number_in_place():
            controller.notify(swapped)
            controller.changed.emit()

    def refresh(self) -> None:
        was_showing, self._was_showing = self._was_showing, bool(self.showing)
        if self._was_showing and not was_showing:
            self.number_those_in_view()
        self._show_the_game()
        self.changed.emit()

    def _show_the_game(self) -> None:
        controller = self._controller
        record, previous = controller.session.history.latest, controller.session.history.previous
        self._was_preparing = controller.encounter.preparing
        for player_view in self._player_views:
            player_view.camera.setup, player_view.blank = controller.settings.players, self.blank
            player_view.picture = self.picture
        # Until a great many new lights are worked out, they keep the picture that they have.
        self._light_work.take_on(lights_the_players_await(controller.encounter) if self.showing else None)
        is_held = self.frozen or self._light_work.busy
        if not is_held and self._on_table != controller.encounter.on_table:
            self._reset_frame()
        for player_view in self.showing:
            if is_held and player_view.moves.content:
                player_view.moves.show(player_view.moves.content, locked=True)
            # A view that has shown nothing yet stays black, if all it could show is a game that is being held back.
            elif not (self.is_game_unshown or self._light_work.busy):
                player_view.moves.show(controller.player_api.frame(), locked=self.locked or self.frozen)
            player_view.camera.follow()
            if not is_held and record is not self._shown and previous and previous is self._shown:
                player_view.glide(
                    {event.token: event.route.line for event in record.seen if event.token and event.route}
                )
            player_view.update_if_changed()
        self._shown = record
        self._save_screen()
        outline = Drawing("outline", rectangle(self.on_other_display.shown_box)[0][0], text=self._outline_text())
        self._view.show_sketches(
            "players", [outline] if self.on_other_display.isVisible() and not self._looking_elsewhere else []
        )

    def _outline_text(self) -> str:
        flags = {"blank": self.blank, "picture": self.picture, "frozen": self.frozen, "locked": self.locked}
        states = [word for word, on in flags.items() if on]
        return f"Players’ screen: {', '.join(states)}" if states else "Players’ screen"

    def _on_game_opened(self) -> None:
        """The players see nothing of a new game until the referee has had time to lay the fog."""
        self._frozen_on_closed_game = (
            self._frozen_on_closed_game or self._was_preparing or self.on_other_display.isVisible()
        )
        self._on_table = self._restored = None
        if self._frozen_on_closed_game:
            self._freeze()

    def _freeze(self) -> None:
        controller = self._controller
        if not controller.encounter.preparing:
            controller.session.freeze_on_opening()
            controller.session.game.remarks.append(_FROZEN)
            controller.notify(_FROZEN, stays=True)

    def _reset_frame(self) -> None:
        """Another map is on the table, so the frame for the last one means nothing."""
        self._on_table, saved, self._restored = self._controller.encounter.on_table, self._restored, None
        for player_view in self._player_views:
            same_map = saved and saved.board == self._on_table
            player_view.camera.viewport = (
                saved.viewport if saved and same_map else Viewport(px=player_view.camera.viewport.px)
            )

    def _follow(self) -> None:
        """Centre on whoever has the turn, but only in the party: looking at a foe could give an unseen one away."""
        for player_view in self.showing if self._controller.settings.players.follow and not self.frozen else ():
            content = player_view.moves.content
            token_frames = (
                [token_frame for token_frame in content.frame.token_frames if token_frame.token in content.movable]
                if content
                else []
            )
            if token_frames:
                left, top, right, bottom = player_view.camera.viewport.box or grown((0, 0, 4, 0), 7)
                (x, y), across, down = token_frames[0].centre, (right - left) / 2, (bottom - top) / 2
                player_view.camera.viewport = replace(
                    player_view.camera.viewport, box=(x - across, y - down, x + across, y + down)
                )
        self.refresh()
