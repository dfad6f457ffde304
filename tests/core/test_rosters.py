import io
from fractions import Fraction

import pytest
from msgspec.structs import replace
from PIL import Image

from hexstride.creatures.creature import Creature, Group
from hexstride.creatures.creature_file import read_creature_file, write_creature_file
from hexstride.creatures.from_tokens import kinds_of, party_of
from hexstride.creatures.library import Library, starter
from hexstride.creatures.placing import placing
from hexstride.creatures.reading import read_roster, read_roster_file
from hexstride.errors import BadValue, FileError
from hexstride.pictures import key_of
from hexstride.session.opening import blank
from tests.scenes import SAMPLES, game, play

CLEAN = 'name,count,size,speed,hp\nCafé Imp,2,small,"30 ft., fly 60 ft.",7\nOx,1,large,40,15\n'
IMP = Creature("Café Imp", size="small", speed=30, speeds={"fly": 60}, hp=7)
samples = pytest.mark.skipif(not (SAMPLES / "rosters").is_dir(), reason="needs the samples")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Night raid;;\n\nNAME;Qty;SIZE;Move;HP\nCafé Imp;2;S;30', Fly 60';7,0\n;;;;\nOx;;Large;40;15 (2d10)".encode(),
        "Name\tCount\tSize\tSpeed (ft)\tHP\rCafé Imp\t2\tSmall\t30 fly 60\t7\rOx\t1\tL\t40\t15".encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "r.csv").write_bytes(data)
    assert read_roster_file(tmp_path / "r.csv") == ([(IMP, 2), (Creature("Ox", size="large", speed=40, hp=15), 1)], [])


def test_a_bad_cell_is_left_blank_and_a_row_whose_cells_are_astray_is_left_out():
    roster = read_roster("name,speed,hp\nOrc,30,5\n\nElf,9 m,5\nImp,30,2d6\nOrc,20,9\nBat,5, fly 30,1")
    assert [(c.name, c.speed, c.hp) for c, _ in roster.groups] == [
        ("Orc", 30, 5),
        ("Elf", None, 5),
        ("Imp", 30, None),
        ("Orc 2", 20, 9),
    ]
    assert [p.split(":")[0] for p in roster.problems] == ["Row 4, column speed", "Row 5, column hp", "Row 7, column 4"]


@pytest.mark.parametrize("text", ["Who,HP\nOrc,5", "Who;Life\nOrc;5"])
def test_a_table_needs_a_name_column(text):
    with pytest.raises(BadValue, match=r"no name column.*'Who' and"):
        read_roster(text)


def test_lines_are_completed_from_the_library(tmp_path):
    roster = read_roster("At the gate:\n3 goblins\n- Wolf x2\nOgre\n0 Orc")
    groups = map(Library(tmp_path / "none.json").completed, roster.groups)
    assert [(c.name, c.size, n) for c, n in groups] == [
        ("Goblin", "small", 3),
        ("Wolf", "medium", 2),
        ("Ogre", "large", 1),
    ]
    assert [problem[:6] for problem in roster.problems] == ["Line 1", "Line 5"]


def test_stat_blocks():
    roster = read_roster(
        "Moth\nArmor Class: 15 (13)\nHit Dice: 6+1*\nMovement: 10' Fly 80' (10')\n\nIt flaps.\n@@\n"
        "Slug\nARMOR CLASS 11\nMovement 20' Unarmored 30'\nEel\nArmor Class: 12\nMovement: Swim 60'"
    )
    assert [(c.name, c.ac, c.movement()) for c, _ in roster.groups] == [
        ("Moth", 15, "10 ft, fly 80 ft"),
        ("Slug", 11, "20 ft"),
        ("Eel", 12, "0 ft, swim 60 ft"),
    ]


@samples
def test_the_samples():
    herd = read_roster_file(SAMPLES / "rosters" / "Monster-Data-Herd-Animals.txt")
    assert [(c.name, c.speed) for c, _ in herd.groups] == [(n, 80) for n in ("Deer", "Antelope", "Elk", "Moose")]
    monsters = read_roster_file(SAMPLES / "rosters" / "5e-SRD-Monsters.json")
    assert (len(monsters.groups), monsters.problems, herd.problems) == (334, [], [])
    by_name = {c.name.casefold(): c for c, _ in monsters.groups}
    assert sum((c.reach or 0) > 5 for c in by_name.values()) == 79
    for key, ours in starter().items():
        assert (ours.size, ours.speed, ours.speeds) == (by_name[key].size, by_name[key].speed, by_name[key].speeds)


@pytest.mark.parametrize(("rules", "feet", "speed"), [("srd-5.1", 5, 30), ("srd-5.1", 10, 30), ("tao", 5, 6)])
def test_speeds_are_converted_cell_for_cell(rules, feet, speed):
    session = blank("Field", rules, "hex-pointy", 9, 9, Fraction(feet))
    assert session.do(placing(session.encounter, [Group(IMP, 2)], (4, 4), "party").commands).ok
    assert [(t.speed, t.speeds) for t in session.encounter.tokens] == [(speed, {"fly": speed * 2})] * 2
    assert party_of(session.encounter, {})[0].speed == 30


def test_a_picture_is_kept_and_goes_to_each_new_token(tmp_path):
    Image.new("RGB", (4, 4)).save(png := io.BytesIO(), "PNG")
    write_creature_file(tmp_path / "party.json", [IMP, replace(IMP, picture=png.getvalue())])
    groups = [Group(creature, 2) for creature in read_creature_file(tmp_path / "party.json")]
    commands, pictures = placing(blank("Field", "tao", "hex-pointy", 9, 9).encounter, groups, (4, 4), "party")
    key = key_of(png.getvalue())
    assert (commands[2:], list(pictures)) == ([("picture", 3, (key,)), ("picture", 4, (key,))], [key])


def test_own_creatures_lie_over_the_starter_ones(tmp_path):
    path = tmp_path / "new" / "creatures.json"
    Library(path).keep([Creature("WOLF", speed=50)])
    library = Library(path)
    assert library.search("wolves")[0].speed == 50
    library.remove([library.find("wolf")])
    assert Library(path).find("wolf").speed == 40


@pytest.mark.parametrize("damage", ["", '{"format": 1, "creat', '{"format": 2, "creatures": []}'])
def test_a_damaged_library_is_never_overwritten(tmp_path, damage):
    (path := tmp_path / "creatures.json").write_text(damage)
    library = Library(path)
    assert "damaged" in library.fault and library.find("ogre")
    with pytest.raises(FileError):
        library.keep([IMP])
    assert path.read_text() == damage


def test_members_of_one_kind_keep_their_own_blanks():
    before, after = (blank("Field", "srd-5.1", "square", 9, 9) for _ in range(2))
    for order in ("add Guard x2 at C3", "Guard 1 set speed 20", "Guard 1 set hp 8"):
        assert before.do(order).ok
    groups = map(Group, party_of(before.encounter, {}))
    assert after.do(placing(after.encounter, groups, (4, 4), "foes").commands).ok
    assert [(t.name, t.speed, t.hp) for t in after.encounter.tokens] == [("Guard 1", 20, 8), ("Guard 2", None, None)]


def placed(creatures, rules="srd-5.2"):
    session = blank("Field", rules, "square", 9, 9)
    assert session.do(placing(session.encounter, map(Group, creatures), (4, 4), "foes").commands).ok
    return session


@pytest.mark.parametrize(("rules", "bonus"), [("srd-5.2", 2), ("arden-vul", 0)])
def test_a_library_creature_has_a_maximum_an_armour_class_and_under_a_d20_a_bonus(rules, bonus):
    (bugbear,) = placed([starter()["bugbear"]], rules).encounter.tokens
    assert (bugbear.hp, bugbear.hp_max, bugbear.ac, bugbear.initiative_bonus) == (27, 27, 16, bonus)


def test_a_kept_kind_is_whole_and_a_kept_party_is_as_hurt_as_it_was():
    session = placed([starter()["bugbear"]])
    for order in ("Bugbear hp -20", "add Ann at A1 hp_max=30 hp=12", "add Bo at A2 hp=5"):
        assert session.do(order).ok
    kept = *kinds_of(session.encounter, session.encounter.tokens[:1], {}), *party_of(session.encounter, {})
    assert [(token.hp, token.hp_max) for token in placed(kept).encounter.tokens] == [(27, 27), (12, 30), (5, None)]


@pytest.mark.parametrize(
    ("typed", "blocks"),
    [
        (
            "Deer\nArmor Class: 13\nMovement: 80'\n\nIt is shy.\n@@\nOx\nArmor Class: 12\nBoar\nArmor Class: 11",
            ["Armor Class: 13\nMovement: 80'\nIt is shy.", "Armor Class: 12", "Armor Class: 11"],
        ),
        (
            '[{"name": "Imp", "speed": "20", "dexterity": 17, "senses": {"darkvision": "120 ft."}, "actions": [{'
            '"name": "Sting", "desc": "+5 to hit.", "usage": {"type": "per day", "times": 3}}]}]',
            ["Dex 17\nSenses: darkvision 120 ft.\nActions:\nSting (3 per day). +5 to hit."],
        ),
    ],
)
def test_a_creature_keeps_the_stat_block_that_it_came_with(typed, blocks):
    session = placed(group.creature for group in read_roster(typed).groups)
    assert [token.stat_block for token in session.encounter.tokens] == blocks


@pytest.mark.parametrize(
    ("roster", "adnd", "basic"),
    [
        ('Name,Move\nAldric,9"', 90, 30),
        ("Name\tMV\nAldric\t12″", 120, 40),
        ("Name,Move\nAldric,120' (40')", 120, 40),
        ("Name,Move\nAldric,90", 90, 90),
        ("Name,Armor\nAldric,Plate mail +1", 60, 40),
        ("Name,Armour\nAldric,Studded leather", 90, 40),
        ("Aldric\nArmour Class 7 [12]\nHit Dice 2 (9hp)\nMovement 60’ (20’)", 60, 20),
        ("Orc", 90, 30),
        ("Name,Speed\nOrc,60", 60, 60),
    ],
)
def test_an_old_school_speed_means_the_same_under_either_length_of_round(tmp_path, roster, adnd, basic):
    (group,), problems = read_roster(roster)
    assert not problems
    for rules, feet in (("adnd", adnd), ("basic", basic)):
        session = game((4, 4), rules=rules)
        play(
            session, placing(session.encounter, [Library(tmp_path / "none").completed(group)], (1, 1), "party").commands
        )
        assert session.info()["tokens"][group.creature.name]["left"] == feet
