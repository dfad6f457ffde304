"""The lights that shine on a board, and how light it is at a point."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.caching import cached_by_identity, cached_on_first_argument
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.light import Beam, Glow, Ground, ground_lit_by
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstructions import Obstruction
from hexstride.geometry.shapes import Area
from hexstride.model.encounter import Encounter
from hexstride.model.lights import Lamp, Level, Light, SeenLight
from hexstride.model.maps import Board, Map
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.movement.map_index import nav_grid_of, revealed_on
from hexstride.movement.zones import obscuring


class Source(NamedTuple):
    """A light that is burning, and where it is."""

    light: Light
    beam: Beam  # It reaches as far as the dim light does.
    bright: float  # This is in cells.
    carrier: int | None = None

    def glow(self, area: Area, times: int = 1) -> Glow:
        return Glow(self.beam.point, self.bright, self.beam.radius, area, self.light.colour, self.light.painted, times)


def light_carried_past(encounter: Encounter, token: Token, light: Light, point: Point) -> Source:
    """Give a token's light as it shines from a point of its route. Fog stops it, as it does any other."""
    source = _source(float(encounter.board_of(token).map.cell_feet), light, point, token.id)
    return _stopped_by(fog, source) if (fog := obscuring(encounter, token.board).both) else source


def _source(cell: float, light: Light, point: Point, carrier: int | None = None) -> Source:
    beam = Beam(point, float(light.dim) / cell, light.angle, light.heading if light.is_cone else 0.0)
    return Source(light, beam, float(light.bright) / cell, carrier)


def is_burning(light: Light | None) -> bool:
    return light is not None and light.on and light.dim > 0


def light_as_seen(light: Light | None) -> Light | None:
    """Give a foe's light as the players know it. They see that it burns, but not how long it has left."""
    return replace(light, seconds_left=None) if light and light.on else None


@cached_on_first_argument()
def _lamp_sources(map: Map) -> Callable[[tuple[Lamp, ...]], list[Source]]:
    """A map may have thousands of lamps, and most orders leave them alone."""
    cell = float(map.cell_feet)
    return cached_by_identity(lambda lamps: [_source(cell, e.light, e.point) for e in lamps if is_burning(e.light)], 4)


@cached_on_first_argument(16)
def _sources(encounter: Encounter, board_id: int, for_players: bool) -> tuple[list[Source], list[Source]]:
    board = encounter.board_by_id(board_id)
    sources = list(_lamp_sources(board.map)(board.lamps))
    for token in encounter.tokens:
        if token.light and token.board == board_id and is_burning(token.light) and not (for_players and token.hidden):
            sources.append(_source(float(board.map.cell_feet), token.light, body_of(encounter, token).middle, token.id))
    fog = obscuring(encounter, board_id).both
    lights = [_stopped_by(fog, each) if fog else each for each in sources if not each.light.darkness]
    return lights, [each for each in sources if each.light.darkness]


def _stopped_by(fog: Obstruction, source: Source) -> Source:
    """A light that is far from the fog stays as it is, so that what was worked out for it is kept."""
    is_near = fog.is_near(grown((*source.beam.point, *source.beam.point), 2 * source.beam.radius))
    return source._replace(beam=source.beam._replace(fog=fog)) if is_near else source


def lights_on(encounter: Encounter, board: Board, *, for_players: bool = False) -> list[Source]:
    """List the lights that shine. For the players a hidden token's does not, because it would give the token away."""
    return _sources(encounter, board.id, for_players)[0]


def darkness_on(encounter: Encounter, board: Board, *, for_players: bool = False) -> Ground:
    """Give the ground that is under magical darkness. Every kind of such darkness is gathered here."""
    return _darkness(encounter, board.id, for_players)


@cached_on_first_argument(16)
def _darkness(encounter: Encounter, board_id: int, for_players: bool) -> Ground:
    board = encounter.board_by_id(board_id)
    if board.seen_light:
        return Ground.of(board.seen_light.darkness)
    sources = _sources(encounter, board_id, for_players)[1]
    zones = obscuring(encounter, board_id).darkness
    return Ground.union(
        [
            *([Ground.under(zones)] if zones else ()),
            *(ground_lit_by(nav_grid_of(board), source.beam) for source in sources),
        ]
    )


def is_magically_dark(encounter: Encounter, board: Board, point: Point, *, for_players: bool = False) -> bool:
    darkness = darkness_on(encounter, board, for_players=for_players)
    return bool(darkness) and revealed_on(board.map, darkness.area).holds(point)


def has_darkness(encounter: Encounter, board: Board, *, for_players: bool = False) -> bool:
    """Say whether any of the board could be too dark to see."""
    if board.ambient == "dark":
        return True
    could_have = board.seen_light or board.lamps or any(token.light for token in encounter.tokens)
    if not (could_have or any(zone.dark for zone in encounter.zones)):
        return False
    return bool(darkness_on(encounter, board, for_players=for_players))


def level_from(board: Board, sources: Iterable[Source], point: Point, times: int = 1) -> Level:
    """Give the level that these lights alone make at a point, for an eye that sees so many times as far by them."""
    if board.seen_light:
        # The players' board has neither the lights nor all the walls, but it has the light that they see.
        glows = [glow for glow in board.seen_light.glows if revealed_on(board.map, glow.area).holds(point)]
        reaching = [(glow.point, glow.bright) for glow in glows if Beam(glow.point, glow.dim * times).covers(point)]
    else:
        near = [source for source in sources if source.beam.times(times).covers(point)]
        clear = nav_grid_of(board).in_sight([(source.beam.point, point) for source in near])
        reaching = [(source.beam.point, source.bright) for source in compress(near, clear)]
    if any(bright and Beam(origin, bright * times).covers(point) for origin, bright in reaching):
        return "bright"
    return "dim" if reaching else "dark"


def light_level(
    encounter: Encounter, board: Board, point: Point, *, low_light: bool = False, for_players: bool = False
) -> Level:
    """Give the brightest of the ambient light and of each light that has a clear line to the point."""
    if is_magically_dark(encounter, board, point, for_players=for_players):
        return "dark"
    if board.ambient == "bright":
        return "bright"
    level = level_from(board, lights_on(encounter, board, for_players=for_players), point, 2 if low_light else 1)
    return board.ambient if level == "dark" else level


def light_seen(
    encounter: Encounter, board: Board, view: Area, viewers: Sequence[Token], *, for_players: bool
) -> SeenLight:
    """Cut the light down to what falls on the ground in view. It reaches as far as the keenest viewer sees by it."""
    times = 2 if any(viewer.low_light for viewer in viewers) else 1
    darkness = darkness_on(encounter, board, for_players=for_players)
    sources = lights_on(encounter, board, for_players=for_players) if board.ambient != "bright" else []
    near = set(Ground.of(view).near([source.beam.times(times) for source in sources]) if sources else ())
    shining = tuple(
        source._replace(light=replace(source.light, seconds_left=None))
        for source in sources
        if source.beam.times(times) in near
    )
    return _light_seen(nav_grid_of(board), view, shining, times, darkness.area if darkness else ())


@cached_on_first_argument(2)
def _last_parts(nav_grid: NavGrid, view: Area, dark: Area) -> dict[Beam, Area]:
    """What this view last showed of each light. Without vision fog, a moving torch leaves all the others alone."""
    return {}


@cached_on_first_argument(4)
def _light_seen(nav_grid: NavGrid, area: Area, shining: tuple[Source, ...], times: int, dark: Area) -> SeenLight:
    """It is cached, because most orders change neither the view nor a light."""
    view, darkness = Ground.of(area), Ground.of(dark)
    beams, before = [source.beam.times(times) for source in shining], _last_parts(nav_grid, area, dark)
    new = [beam for beam in beams if beam not in before]
    cut = (view - darkness).parts_in_view([ground_lit_by(nav_grid, beam) for beam in new])
    parts = {beam: before[beam] for beam in beams if beam in before} | dict(zip(new, cut, strict=True))
    before.clear()
    before |= parts
    glows = (source.glow(parts[beam], times) for source, beam in zip(shining, beams, strict=True) if parts[beam])
    return SeenLight(tuple(sorted(glows, key=lambda glow: glow.point)), view.parts_in_view([darkness])[0])
