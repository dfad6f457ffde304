"""All that lies under the tokens on the referee's map, in layers that are kept."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexstride.frame.board import FogFrame
from hexstride.frame.light import LightFrame
from hexstride.frame.scenery import Scenery
from hexstride.geometry.shapes import Area
from hexstride_gui.canvas.layers import CachedLayer, Key
from hexstride_gui.paint.board import paint_doors, paint_drawings, paint_prices
from hexstride_gui.paint.changes import BoardState, fog_changes, light_changes, threat_changes
from hexstride_gui.paint.fog import paint_fog
from hexstride_gui.paint.light import paint_shade
from hexstride_gui.paint.map_style import MapStyle, style_of
from hexstride_gui.paint.reach import paint_reach
from hexstride_gui.paint.scenery import scenery_art
from hexstride_gui.paint.targets import paint_vantage
from hexstride_gui.paint.threats import paint_threats
from hexstride_gui.paint.zones import paint_opaque_zones, paint_zone_tips, paint_zones


class _Lit(NamedTuple):
    scenery: Scenery
    traced: bool
    light: LightFrame


def _paint_floor(painter: QPainter, view: QRectF, scenery: Scenery) -> None:
    scenery_art(scenery).paint_floor(painter, view)


def _paint_features(painter: QPainter, view: QRectF, key: tuple[Scenery, bool]) -> None:
    scenery_art(key[0]).paint_features(painter, view, trace_walls=key[1])


def _paint_threats(painter: QPainter, view: QRectF, key: tuple[Area, MapStyle]) -> None:
    paint_threats(painter, view, *key)


def _paint_fog(painter: QPainter, view: QRectF, fog_frame: FogFrame) -> None:
    paint_fog(painter, view, fog_frame, darkness=None)


class MapBackground:
    """Paints a board for the referee. A layer takes no memory until a map needs it."""

    def __init__(self) -> None:
        self._floor, self._features = CachedLayer(_paint_floor, opaque=True), CachedLayer(_paint_features)
        self._lit: CachedLayer[_Lit] = CachedLayer(
            self._paint_lit,
            lambda old, new: light_changes(old.light, new.light) if old[:2] == new[:2] else None,
            opaque=True,
        )
        self._threats = CachedLayer(
            _paint_threats, lambda old, new: threat_changes(old[0], new[0]) if old[1] == new[1] else None
        )
        self._fog = CachedLayer(_paint_fog, fog_changes)

    def paint(self, painter: QPainter, view: QRectF, board: BoardState, *, traced: bool, keep: bool) -> None:
        """Without `keep`, which is for the strips that a pan uncovers, the layers are left alone."""
        frame, reach, style = board.frame, board.reach, style_of(board.frame)

        def layer(cached: CachedLayer[Key], key: Key) -> None:
            if keep:
                cached.paint(painter, key)
            else:
                cached.paint_afresh(painter, view, key)

        # Taking the colour out of the scenery needs a picture to read it from.
        if frame.light and (keep or not frame.light.as_a_tint):
            self._lit.paint(painter, _Lit(frame.scenery, traced, frame.light))
        else:
            layer(self._floor, frame.scenery)
            if not frame.light:
                paint_reach(painter, view, frame, reach, style)
            layer(self._features, (frame.scenery, traced))
            if frame.light:
                paint_shade(painter, view, frame.scenery, frame.light)
        if frame.light:
            paint_reach(painter, view, frame, reach, style)
        paint_vantage(painter, board.vantage, style)
        paint_zones(painter, view, frame, style)
        paint_doors(painter, view, frame)
        if reach and reach.threats:
            layer(self._threats, (reach.threats, style))
        paint_prices(painter, view, reach, prices=board.prices)
        if frame.fog_frame:
            layer(self._fog, frame.fog_frame)
        paint_opaque_zones(painter, view, frame, style, for_players=False)
        paint_zone_tips(painter, frame, style)
        paint_drawings(painter, frame, style)

    def _paint_lit(self, painter: QPainter, view: QRectF, key: _Lit) -> None:
        self._floor.paint(painter, key.scenery)
        self._features.paint(painter, (key.scenery, key.traced))
        paint_shade(painter, view, key.scenery, key.light)
