"""The rule sets, by the names that files use."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from hexstride.rules.arden_vul import ArdenVul
from hexstride.ruleset.interface import RuleSet

DEFAULT_RULES = "arden-vul"

RULE_SETS: dict[str, Callable[[dict[str, Any]], RuleSet]] = {
    "arden-vul": ArdenVul,
}


def _shipped(name: str) -> dict[str, Any]:
    return tomllib.loads((files("hexstride_assets") / "rules" / f"{name}.toml").read_text(encoding="utf-8"))


def _laid_over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    tables = {key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)}
    return under | over | {key: _laid_over(under[key], over[key]) for key in tables}


@cache
def rule_set(name: str) -> RuleSet:
    return RULE_SETS[name](_laid_over(_shipped("common"), _shipped(name)))
