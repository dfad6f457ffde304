"""The rule sets, by the names that files use."""

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from hexstride.files import parse_toml
from hexstride.model.encounter import Encounter
from hexstride.rules.adnd import Adnd
from hexstride.rules.arden_vul import ArdenVul
from hexstride.rules.explore import Explore
from hexstride.rules.move_die import MoveDie
from hexstride.rules.srd import Srd
from hexstride.rules.tao import Tao
from hexstride.ruleset.house_rules import laid_over
from hexstride.ruleset.interface import RuleSet

_DATA = files("hexstride_assets") / "rules"


class Entry(NamedTuple):
    make: Callable[[dict[str, Any]], RuleSet]
    data: Traversable


DEFAULT_RULES = "arden-vul"

RULE_SETS = {
    "arden-vul": Entry(ArdenVul, _DATA / "arden-vul.toml"),
    "tao": Entry(Tao, _DATA / "tao.toml"),
    "srd-5.1": Entry(Srd, _DATA / "srd-5.1.toml"),
    "srd-5.2": Entry(Srd, _DATA / "srd-5.2.toml"),
    "srd-3.5": Entry(Srd, _DATA / "srd-3.5.toml"),
    "explore": Entry(Explore, _DATA / "explore.toml"),
    "move-die": Entry(MoveDie, _DATA / "move-die.toml"),
    "adnd": Entry(Adnd, _DATA / "adnd.toml"),
}


def shipped_text(name: str) -> str:
    """A rule set's data as one file, with the values that all rule sets share."""
    common, own = (path.read_text(encoding="utf-8") for path in (_DATA / "common.toml", RULE_SETS[name].data))
    shared_values, _, shared_tables = common.partition("\n\n")
    return f"{shared_values}\n{own}\n{shared_tables}"


@lru_cache(maxsize=32)
def rule_set(name: str, house_rules: str = "", *, metric: bool = False) -> RuleSet:
    """Raises `BadValue` for a mistake in the house rules."""
    rules = RULE_SETS[name].make(laid_over(parse_toml(shipped_text(name)), parse_toml(house_rules)))
    rules.metric = metric
    rules.check_options()
    return rules


def rules_of(encounter: Encounter) -> RuleSet:
    return rule_set(encounter.rules, encounter.house_rules, metric=encounter.metric).on(encounter.board.map)
