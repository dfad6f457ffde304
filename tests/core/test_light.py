"""Light and senses: known answers, and a plain reference that asks shapely about one line at a time."""

import json
import math

import pytest
import shapely
from hypothesis import given, settings

from hexstride.errors import FileError
from hexstride.geometry import light as light_geometry
from hexstride.geometry.grid import cell_name
from hexstride.geometry.shapes import to_geometry
from hexstride.knowledge.known import known
from hexstride.knowledge.lighting import light_level
from hexstride.knowledge.senses import sees, sees_points
from hexstride.projection.board import frame_of
from hexstride.projection.rule_panels import clock_panels_of
from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from tests.core.worlds import GRIDS, chances
from tests.lengths import times
from tests.scenes import SAMPLES, foe, game, logged, play, token, uvtt

DOUBT = 0.02  # The reference gives no verdict on what lies this close to the edge of a shadow.


def dark(floor, *tokens, **keys):
    """The map is dark from the start, so the party has had no glimpse of it."""
    shape = {"rows": floor.split()} if isinstance(floor, str) else {"size": floor}
    map = {"grid": keys.pop("grid", "square"), "fog": "vision", "ambient": "dark", **shape}
    return game(floor, *tokens, **{"rules": "srd-5.1", "fight": False, "map": map} | keys)


def named(session, name):
    return next(each for each in session.encounter.tokens if each.name == name)


def known_names(session):
    return sorted(session.info("players")["tokens"])


def level_at(session, column):
    return light_level(session.encounter, session.encounter.board, (column + 0.5, 0.5))


class InDoubt(Exception):
    pass


def within(a, b, feet):
    # A drawn circle is a polygon, which may stand a little outside the true one.
    if abs(math.dist(a, b) - feet / 5) < DOUBT + feet / 2000:
        raise InDoubt
    return math.dist(a, b) < feet / 5


def clear(a, b, walls):
    line = shapely.LineString([a, b]) if a != b else shapely.Point(a)
    for wall in walls:
        if min(wall.boundary.distance(line), wall.distance(shapely.MultiPoint([a, b]))) < DOUBT:
            raise InDoubt
    return not any(line.intersects(wall) for wall in walls)


def plain_level(point, lights, walls, times=1):
    shining = [each for each in lights if within(each["at"], point, each["dim"] * times)]
    shining = [each for each in shining if clear(each["at"], point, walls)]
    if any(within(each["at"], point, each["bright"] * times) for each in shining):
        return "bright"
    return "dim" if shining else "dark"


def plainly_sees(eye, senses, point, lights, walls):
    if not clear(eye, point, walls):
        return False
    if within(eye, point, senses.get("blindsight", 0)):
        return True
    if not within(eye, point, senses.get("sight", 1000)):
        return False
    in_the_dark = max(senses.get("darkvision", 0), senses.get("truesight", 0))
    if plain_level(eye, lights, walls) == "dark":
        in_the_dark = max(in_the_dark, senses.get("infravision", 0))
    times = 2 if senses.get("low_light") else 1
    return within(eye, point, in_the_dark) or plain_level(point, lights, walls, times) != "dark"


@settings(max_examples=settings.default.max_examples // 2)
@given(chances)
def test_sight_and_light_agree_with_a_plain_reference(chance):
    def anywhere():
        return chance.uniform(0.7, 11.8), chance.uniform(0.7, 9.8)

    walls = [{"points": [anywhere(), anywhere()], "kind": chance.choice(("wall", "wall", "window"))} for _ in range(3)]
    door = {"name": "gate", "points": [anywhere(), anywhere()]}
    lamps = [{"at": anywhere(), "bright": feet, "dim": feet + 8} for feet in (4, 12)[: chance.randint(0, 2)]]
    ranges = {"sight": 28, "darkvision": 17, "infravision": 24, "blindsight": 9, "truesight": 13, "low_light": True}
    senses = {key: value for key, value in ranges.items() if chance.random() < 0.3}
    grid = chance.choice((*GRIDS, "none"))
    session = dark((14, 13), grid=grid, rules="arden-vul", wall=walls, door=[door], light=lamps)
    fields = " ".join(f"{key}={value}" for key, value in senses.items())
    play(session, f"add Ann at F5 {fields}", f"add Orc at {cell_name((chance.randrange(11), 2))} side=orcs")
    carrier, is_open = chance.choice(("Ann", "Orc", None)), chance.random() < 0.5
    play(session, "Orc set speed 30", *["door open gate"] * is_open, *([f"{carrier} light candle"] if carrier else []))

    encounter, ann = session.encounter, named(session, "Ann")
    lights = [*lamps, *([{"at": named(session, carrier).point, "bright": 5, "dim": 10}] if carrier else [])]
    solid = [wall for wall in walls if wall["kind"] == "wall"] + [door] * (not is_open)
    lines = [shapely.LineString(wall["points"]) for wall in solid]
    in_sight, theirs = to_geometry(encounter.board.fog.in_sight), known(encounter)
    for point in (anywhere() for _ in range(40)):
        try:
            level, seen = plain_level(point, lights, lines), plainly_sees(ann.point, senses, point, lights, lines)
        except InDoubt:
            continue
        assert light_level(encounter, encounter.board, point) == level
        assert sees_points(encounter, ann, [point]) == seen
        assert in_sight.intersects(shapely.Point(point)) == seen
        assert light_level(theirs, theirs.board, point) == (level if seen else "dark")


@pytest.mark.parametrize(
    ("rules", "kind", "bright", "dim", "turns"),
    [
        ("srd-5.2", "torch", 20, 40, 6),
        ("srd-5.1", "lantern", 30, 60, 24),
        ("srd-3.5", "candle", 0, 5, 6),
        ("srd-3.5", "spell", 20, 40, 1),
        ("adnd", "torch", 40, 40, 6),
        ("adnd", "bullseye", 80, 80, 24),
    ],
)
def test_each_rule_set_has_its_own_lights(rules, kind, bright, dim, turns):
    light = named(dark((3, 1), token("Ann", "A1", light=kind), rules=rules), "Ann").light
    assert (light.bright, light.dim, light.seconds_left) == (bright, dim, turns * 600)


def test_a_torch_gutters_and_goes_out_and_keeps_its_time_while_it_is_put_out():
    session = dark((4, 1), token("Ann", "A1", light="torch"), foe("Orc", "D1"))
    play(session, "wait 40 minutes", "Ann light off", "wait 3 hours", "Ann light on", "wait 15 minutes")
    assert any("Ann’s torch is guttering" in line for line in logged([session.history.latest], "players"))
    assert known_names(session) == ["Ann", "Orc"]
    play(session, "wait 5 minutes")
    assert "Ann’s torch has gone out" in logged([session.history.latest], "players")
    assert known_names(session) == ["Ann"]


def test_the_clock_lists_carried_lights_but_the_players_are_not_told_how_long_a_foes_has_left():
    session = dark((4, 1), token("Ann", "A1", light="torch"), foe("Orc", "D1", light="candle"))
    play(session, "wait 15 minutes")

    def listed(encounter):
        return [(line.text, line.detail) for line in clock_panels_of(encounter)[-1].lines if line.text]

    assert listed(session.encounter) == [("Ann’s torch", "45 min left"), ("Orc’s candle", "45 min left")]
    assert listed(known(session.encounter)) == [("Ann’s torch", "45 min left")]


def test_a_torch_lights_the_whole_route():
    session = dark((30, 9), token("Ann", "A1", light="candle"))
    play(session, "Ann move Z1")
    fog = session.encounter.board.fog
    beside, far = shapely.Point(12.5, 2), shapely.Point(12.5, 4)
    assert [to_geometry(fog.explored).contains(point) for point in (beside, far)] == [True, False]
    assert not to_geometry(fog.in_sight).contains(beside)


@pytest.mark.parametrize("kind", ["fog cloud", "darkness"])
def test_a_torch_carried_past_a_cloud_shows_nothing_in_it_or_behind_it(kind):
    session = dark((20, 9), token("Ann", "B2"), foe("Orc", "I5"))
    play(session, f"zone {kind} at F5 size=15", "Ann light torch")
    assert session.do("Ann move B7", "players").at == "B7"
    explored = to_geometry(session.encounter.board.fog.explored)
    assert [shapely.contains_xy(explored, x, 4.5) for x in (1.5, 5.5, 9.5)] == [True, False, False]


@settings(max_examples=times(15, 200))
@given(chances)
def test_a_walk_explores_what_stopping_at_each_step_would(chance):
    def spot():
        return [chance.randint(0, 15) + 0.5, chance.randint(0, 9) + 0.5]

    grid = chance.choice(["square", "hex-pointy"])
    # On hexes a route bends round a wall's end, and one who walks it also looks about from there.
    tops = [(chance.randint(3, 14), chance.randint(0, 7)) for _ in range(3 * (grid == "square"))]
    walls = [{"points": [[x, y], [x, y + 3]]} for x, y in tops]
    senses = chance.choice([{}, {"darkvision": 30}, {"darkvision": 60}, {"low_light": True}, {"truesight": 15}])
    orders = ["zone {} at {},{} size=10".format(chance.choice(["fog cloud", "darkness"]), *spot()) for _ in "ab"]
    orders += [
        f"Hero light {chance.choice(['torch', 'candle'])}",
        "lamp brazier at {},{} bright=10 dim=20".format(*spot()),
    ]
    walking, stopping = (dark((16, 11), token("Hero", "B5", **senses), wall=walls, grid=grid) for _ in "ab")
    play(walking, *orders, "Hero move {},{}".format(*spot()))
    route = walking.history.latest.events[0].route
    play(stopping, *orders, *("Hero place {!r},{!r}".format(*step.point) for step in (route.steps if route else ())))
    one, other = (to_geometry(each.encounter.board.fog.explored) for each in (walking, stopping))
    assert (one ^ other).buffer(-0.15).is_empty


def test_a_dropped_torch_burns_on_is_saved_and_can_be_picked_up(tmp_path):
    session = dark((20, 1), token("Ann", "A1", light="torch"))
    play(session, "Ann drop-light", "Ann move S1")
    session.save(tmp_path / "game.hexstride")
    session = load(tmp_path / "game.hexstride")
    assert [level_at(session, column) for column in (0, 6, 18)] == ["bright", "dim", "dark"]
    assert session.do("Ann take-light", "players").refusal == "not-allowed"
    play(session, "Ann move B1")
    assert session.do("Ann take-light", "players").ok
    assert (session.encounter.board.lamps, named(session, "Ann").light.kind) == ((), "torch")


def test_a_light_is_not_picked_up_through_a_wall_nor_lit_by_the_unconscious():
    tokens = token("Ann", "A1", light="torch"), token("Bram", "B1")
    session = dark((2, 1), *tokens, wall=[{"points": [[1, -1], [1, 2]]}])
    play(session, "Ann drop-light", "Ann is unconscious")
    assert [session.do(order).refusal for order in ("Bram take-light", "Ann light torch")] == ["not-allowed"] * 2


@pytest.mark.parametrize("fight", [True, False])
def test_taos_own_orders_light_and_snuff_the_same_torch(fight):
    session = dark((5, 1), token("Ann", "A1"), rules="tao", fight=fight)
    play(session, "Ann light-torch", *["round"] * fight)
    assert level_at(session, 3) == "bright"
    play(session, "Ann snuff-torch")
    assert level_at(session, 3) == "dark"


def test_a_bullseye_points_the_way_that_its_carrier_walked():
    session = dark((20, 1), token("Ann", "K1", light="bullseye"))
    assert [level_at(session, column) for column in (2, 18)] == ["dark", "bright"]
    play(session, "Ann move J1")
    assert [level_at(session, column) for column in (2, 18)] == ["bright", "dark"]


def test_a_hidden_tokens_torch_shines_for_the_referee_only():
    session = dark((9, 1), token("Ann", "A1"), foe("Orc", "G1"), foe("Spy", "H1", light="torch", hidden=True))
    assert (level_at(session, 6), known_names(session)) == ("bright", ["Ann"])
    assert PlayerApi(session).frame().frame.light.glows == ()
    play(session, "Spy show")
    assert known_names(session) == ["Ann", "Orc", "Spy"]


@pytest.mark.parametrize(("sense", "seen"), [("darkvision", False), ("truesight", True), ("blindsight", True)])
def test_only_the_keenest_senses_find_the_invisible_or_pierce_magical_darkness(sense, seen):
    gloom = {"at": "H1", "dim": 5, "darkness": True}
    tokens = token("Ann", "A1", **{sense: 60}), foe("Imp", "C1", conditions=["invisible"]), foe("Orc", "H1")
    session = dark((9, 1), *tokens, light=[gloom])
    assert [sees(session.encounter, named(session, "Ann"), named(session, n)) for n in ("Imp", "Orc")] == [seen] * 2
    assert known_names(session) == (["Ann", "Imp", "Orc"] if seen else ["Ann"])


def test_a_horse_and_the_blind_reveal_nothing():
    tokens = token("Horse", "A1", darkvision=60, scouts=False), token("Ann", "B1", darkvision=60), foe("Orc", "H1")
    session = dark((9, 1), *tokens)
    assert "Orc" in known_names(session)
    play(session, "Ann is blinded")
    assert "Orc" not in known_names(session)


def test_own_view_narrows_the_screen_to_the_acting_token():
    tokens = token("Dwarf", "A1", darkvision=60), token("Ann", "B1"), foe("Orc", "H1")
    session = dark((9, 1), *tokens, fight=True)
    play(session, "own-view on")
    assert "Orc" in known_names(session)
    play(session, "next")
    assert "Orc" not in known_names(session)


@pytest.mark.parametrize(("order", "provokes"), [("Ann light torch", 1), ("Orc set darkvision 30", 1), ("round", 0)])
def test_only_a_foe_that_sees_the_mover_is_provoked(order, provokes):
    session = dark((5, 1), token("Ann", "B1", darkvision=60), foe("Orc", "A1"), fight=True)
    assert len(play(session, order, "Ann move E1").provokes) == provokes


@pytest.mark.parametrize(("fields", "remembers"), [({"light": "torch"}, True), ({"infravision": 60}, False)])
def test_adnd_maps_nothing_by_infravision(fields, remembers):
    session = dark((60, 1), token("Ann", "A1", **fields), rules="adnd")
    play(session, "Ann place Z1", "Ann place BA1")
    assert to_geometry(session.encounter.board.fog.explored).contains(shapely.Point(25.5, 0.5)) == remembers


def test_a_light_is_worked_out_again_only_when_it_or_a_door_near_it_changes(monkeypatch):
    doors = [{"name": name, "points": [[x, 0], [x, 1]]} for name, x in (("near", 3), ("far", 25))]
    session = dark((30, 1), token("Ann", "T1"), door=doors, light=[{"at": "A1", "dim": 30}])
    frame_of(session.encounter, {})
    asked, view_from = [], light_geometry.view_from
    monkeypatch.setattr(
        light_geometry, "view_from", lambda grid, eye, far: asked.append(eye) or view_from(grid, eye, far)
    )
    for order, count in (("Ann move U1", 0), ("door open far", 0), ("door open near", 1)):
        play(session, order)
        frame_of(session.encounter, {})
        assert asked.count((0.5, 0.5)) == count, order


def test_too_many_lights_and_an_unknown_kind_are_refused_by_name(tmp_path):
    lights = [{"position": {"x": 11, "y": 21}, "range": 2}] * 2001
    (tmp_path / "map.dd2vtt").write_text(uvtt(lights=lights))
    with pytest.raises(FileError, match="2,001 lights; the limit is 2,000"):
        load(tmp_path / "map.dd2vtt")
    session = dark((3, 1), token("Ann", "A1"))
    for order in ("Ann light torhc", "Ann set light torhc"):
        assert 'Did you mean "torch"' in session.do(order).message


def test_universal_vtt_lights_come_in_and_the_map_stays_lit(tmp_path):
    lights = [{"position": {"x": 11, "y": 22}, "range": 4, "color": "ff3366ff"}]
    (tmp_path / "map.dd2vtt").write_text(uvtt(lights=lights, environment={"baked_lighting": True}))
    board = load(tmp_path / "map.dd2vtt").encounter.board
    (lamp,) = board.lamps
    assert (board.ambient, lamp.point, lamp.light.bright, lamp.light.dim) == ("bright", (1, 2), 10, 20)
    assert (lamp.light.colour, lamp.light.painted) == ("#3366ff", True)


def test_foundry_lights_darkness_and_senses_come_in(tmp_path):
    scene = {
        "width": 1000,
        "height": 1000,
        "padding": 0,
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
        "walls": [],
        "lights": [
            {"x": 150, "y": 150, "hidden": True, "config": {"bright": 10, "dim": 25}},
            {"x": 550, "y": 550, "config": {"dim": 15, "negative": True}},
        ],
        "tokens": [{"name": "Dwarf", "x": 0, "y": 0, "sight": {"range": 60}, "light": {"bright": 5, "dim": 10}}],
    }
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    encounter = load(tmp_path / "scene.json").encounter
    lamps = [(lamp.point, lamp.light.dim, lamp.light.on, lamp.light.darkness) for lamp in encounter.board.lamps]
    assert lamps == [((1.5, 1.5), 25, False, False), ((5.5, 5.5), 15, True, True)]
    assert [(each.darkvision, each.light.dim) for each in encounter.tokens] == [(60, 10)]


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not here")
def test_the_lost_temple_has_its_lights():
    board = load(SAMPLES / "foundry" / "lost-temple.json").encounter.board
    assert (len(board.lamps), board.ambient) == (34, "bright")
