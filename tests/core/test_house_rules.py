import pytest

import hexstride
from hexstride.geometry.shapes import to_geometry
from hexstride.projection.danger import danger
from hexstride.rulesets.registry import RULE_SETS, shipped_text
from hexstride.session.opening import load
from tests.scenes import foe, game, play, scenario, shapes_of, state, token


@pytest.fixture
def with_house_rules(tmp_path, load_text):
    def written(rules, text):
        (tmp_path / "ours.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_text(scenario((12, 1), token("Ann", "A1"), foe("Orc", "B1"), rules=rules, house_rules="ours.toml"))

    return written


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_untouched_copy_of_the_data_changes_nothing(rules, with_house_rules):
    copied = with_house_rules(rules, shipped_text(rules).replace("\n", "\r\n").encode("utf-8-sig"))
    assert copied.rules.data == with_house_rules(rules, "").rules.data


def test_prices_actions_tables_and_options_change_without_code_and_travel_in_the_save(with_house_rules, tmp_path):
    session = with_house_rules(
        "tao",
        """
        [Options]
        Turns = "Tokens"
        [armour]
        mithril = 6
        [conditions]
        "in a web" = 0.25
        [actions]
        draw = 2
        load-bow = { price = 3 }
        Taunt = { price = "1/2", reminder = "Morale check." }
        """,
    )
    session.save(tmp_path / "game.hexstride")
    (tmp_path / "ours.toml").unlink()
    session = load(tmp_path / "game.hexstride")
    assert session.info()["turn"] == "Ann"
    assert play(session, "Ann set armour mithril", "Ann draw", "Ann load-bow").left == 1
    assert play(session, "Ann taunt").notes == ["Morale check."]
    assert play(session, "Orc is in a web").left == 1


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('gaits.bolt = { Safe = "yes", clear-path = "TRUE" }', "gaits.bolt = { safe = true, clear_path = true }"),
        ('conditions.dazed.acts = "No"', "conditions.dazed.acts = false"),
        (
            'actions.vault = { provokes = "no", stand-in = "on" }',
            "actions.vault = { provokes = false, stand_in = true }",
        ),
        ('lights.torch.angle = "90"', "lights.torch.angle = 90"),
        ('"Zone of control" = "Stop"\nprices.drop_prone = 5', 'zone_of_control = "stop"\nprices.drop-prone = 5'),
    ],
)
def test_flags_numbers_and_keys_are_read_however_they_are_spelt(typed, clean, with_house_rules):
    assert with_house_rules("srd-5.1", typed).rules.data == with_house_rules("srd-5.1", clean).rules.data


@pytest.mark.parametrize("rules", ["arden-vul", "srd-5.2"])
def test_an_added_action_can_provoke(rules, with_house_rules):
    outcome = play(with_house_rules(rules, "actions.pick-up = { price = 10, provokes = true }"), "Ann pick-up")
    assert (outcome.cost, outcome.provokes) == (10, ["Orc"])


@pytest.mark.parametrize(
    ("rules", "text", "said"),
    [
        ("tao", "[surcharges]\ncrawlin = 2", 'surcharges.crawlin: there is no such key. Did you mean "crawling"?'),
        ("tao", "[actions]\ndraw = { prise = 2 }", 'actions.draw.prise: there is no such key. Did you mean "price"?'),
        ("tao", "[actions]\ndraw = { price = -2 }", "actions.draw.price: -2 is too low"),
        ("tao", "[actions]\ncast = { rounds = 'two' }", "actions.cast.rounds"),
        ("tao", "armour.plate = 'two'", "armour.plate: 'two' is not a number"),
        ("tao", "pace = 4", "pace: this is a table"),
        ("arden-vul", "actions.move = 5", "actions.move: there is an order of that name"),
        ("arden-vul", "options.turns = 'random'", "options.turns"),
        ("arden-vul", "initiative_die = 0", "initiative_die"),
        ("srd-5.1", "manoeuvres = ['sprint']", "manoeuvres"),
        ("srd-5.1", "lights.torch.angle = 400", "lights.torch.angle: "),
        ("srd-5.1", "gaits.bolt.safe = 'maybe'", "gaits.bolt.safe: 'maybe' is neither true nor false"),
        ("srd-5.1", "speed = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_by_its_key(rules, text, said, with_house_rules):
    with pytest.raises(hexstride.FileError) as refusal:
        with_house_rules(rules, text)
    assert "ours.toml" in str(refusal.value) and said in str(refusal.value)


def test_the_rules_change_between_fights_cell_for_cell_and_it_can_be_undone():
    hedge = {"points": [[1, 0], [1, 1]], "kind": "barrier", "cost": 10}
    session = game((9, 1), token("Ann", "A1", speed=20, speeds={"fly": 60}), foe("Orc", "I1"), wall=[hedge])
    assert session.do("rules tao").refusal == "not-allowed"
    assert play(session, "fight end", "rules tao").notes[1:] == [
        "Ann: 20 ft becomes 4 pt.",
        "Orc: 30 ft becomes 5 pt.",
        "1 barrier repriced, cell for cell.",
    ]
    assert play(session, "fight start", "Ann step B1").cost == 3
    play(session, "undo", "undo", "undo")
    assert (session.info()["rules"], state(session, "Ann")["speed"]) == ("arden-vul", 20)


@pytest.mark.parametrize(
    ("rules", "orders", "furthest"),
    [("arden-vul", [], 8), ("srd-5.1", [], 8), ("tao", [], 5), ("tao", ["next", "Orc move F1"], 5 + 6 + 2)],
)
def test_danger_is_how_far_a_foe_could_move_and_still_strike(rules, orders, furthest):
    session = game((20, 1), token("Ann", "T1"), foe("Orc", "A1"), rules=rules)
    for order in orders:
        play(session, order)
    assert to_geometry(shapes_of(danger(session.encounter, (2,)))).bounds[2] == furthest
