"""The rule sets, by the names that files use."""

from collections.abc import Callable
from functools import lru_cache, reduce
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from hexstride.engine.based_on import layers_of
from hexstride.engine.data import RuleData, usual_values
from hexstride.engine.house_rules import with_house_rules
from hexstride.engine.rule_set import RuleSet
from hexstride.files import parse_toml
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import Token
from hexstride.rulesets.standard import Standard, StandardData

with lazy_imports():
    from hexstride.rulesets.adnd import Adnd
    from hexstride.rulesets.explore import Explore
    from hexstride.rulesets.move_die import MoveDie
    from hexstride.rulesets.tao import Tao

_DATA = files("hexstride_assets") / "rules"


class Registration(NamedTuple):
    """A rule set's class and its data file."""

    make: Callable[[dict[str, Any]], RuleSet]
    data: Traversable
    known_as: str = ""  # This is what referees call the game, where the rule set's title does not say.
    data_type: type[RuleData] = RuleData  # It declares the values that the data file may leave out.
    ignores: tuple[tuple[str, str], ...] = ()  # These keys of the shared data mean nothing to it, for these reasons.


def _data_alone(name: str, known_as: str = "") -> Registration:
    return Registration(Standard, _DATA / f"{name}.toml", known_as, StandardData)


DEFAULT_RULES = "arden-vul"

RULE_SETS = {
    "arden-vul": _data_alone("arden-vul"),
    "tao": Registration(Tao, _DATA / "tao.toml"),
    "srd-5.1": _data_alone("srd-5.1", "5e, 2014 rules"),
    "srd-5.2": _data_alone("srd-5.2", "5e, 2024 rules"),
    "srd-3.5": _data_alone("srd-3.5", "3.5 edition"),
    "three-action": _data_alone("three-action"),
    "basic": _data_alone("basic"),
    "facing": _data_alone("facing"),
    "explore": Registration(Explore, _DATA / "explore.toml"),
    "move-die": Registration(MoveDie, _DATA / "move-die.toml"),
    "adnd": Registration(
        Adnd, _DATA / "adnd.toml", ignores=(("round_seconds", "a round of AD&D is a minute, or a day overland"),)
    ),
}


def shipped_text(name: str) -> str:
    """Give a rule set's data as one file, together with the values that all rule sets share."""
    common, own = (path.read_text(encoding="utf-8") for path in (_DATA / "common.toml", RULE_SETS[name].data))
    shared_values, _, shared_tables = common.partition("\n\n")
    # A rule set's own table of lights, timers, cover, zones or climbing takes the place of the shared one.
    for table in ("[timers]", "[lights]", "[cover]", "[zones]", "[climbing]"):
        if f"\n{table}\n" in own:
            shared_tables = "\n\n".join(part for part in shared_tables.split("\n\n") if table not in part.splitlines())
    # Both files end with their conditions, one to a line. The rule set's own take the place of the shared ones.
    own, _, own_conditions = own.partition("\n[conditions]\n")
    replaced = tuple(f"{name} = " for name in parse_toml(own_conditions))
    kept = "".join(line for line in shared_tables.splitlines(keepends=True) if not line.startswith(replaced))
    return f"{shared_values}\n{own}\n{kept}{own_conditions}"


@lru_cache(maxsize=32)
def shipped_values(name: str) -> dict[str, Any]:
    """Give every value that a house rule may change, with those that the data file leaves out."""
    usual, own = usual_values(RULE_SETS[name].data_type), parse_toml(shipped_text(name))
    return usual | own | {key: table | own.get(key, {}) for key, table in usual.items() if isinstance(table, dict)}


@lru_cache(maxsize=32)
def values_of(name: str, house_rules: str) -> dict[str, Any]:
    """Give a rule set's values with the house rules laid over them. They are shared, so do not change them."""
    return reduce(with_house_rules, layers_of(house_rules), shipped_values(name))


@lru_cache(maxsize=32)
def rule_set(name: str, house_rules: str = "", *, metric: bool = False) -> RuleSet:
    """Build a rule set. A mistake in the house rules raises `BadValue`."""
    rules = RULE_SETS[name].make(values_of(name, house_rules))
    rules.metric = metric
    rules.check_options()
    return rules


def rules_on(encounter: Encounter, board: Board) -> RuleSet:
    """Give the rules that are in force on one of the game's maps."""
    return rule_set(encounter.rules, encounter.house_rules, metric=encounter.metric).for_map(board.map)


def rules_of(encounter: Encounter, token: Token | None = None) -> RuleSet:
    """Give the rules on a token's map. With no token, they are those on the map that is on view."""
    return rules_on(encounter, encounter.board_of(token) if token else encounter.board)
