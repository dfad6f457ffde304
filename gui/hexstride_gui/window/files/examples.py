"""The games that come with the app."""

from functools import cache
from importlib.resources import as_file, files

from hexstride.files import parse_toml
from hexstride.lazy import lazy_imports
from hexstride.session.opening import load
from hexstride.session.session import Session

with lazy_imports():
    from hexstride.session.rule_sets import rule_set_titles

_EXAMPLES = files("hexstride_assets") / "examples"


def example(name: str = "the-sunken-toll-house.toml") -> Session:
    with as_file(_EXAMPLES / name) as path:
        return load(path)


@cache
def examples() -> dict[str, str]:
    """Return the title of each example, keyed by the name of its file."""
    scenarios = {file.name: parse_toml(file.read_text(encoding="utf-8")) for file in _EXAMPLES.iterdir()}
    rule_sets = rule_set_titles()
    titles = {name: f"{rule_sets[each['rules']]}: {each['name']}" for name, each in scenarios.items()}
    return dict(sorted(titles.items(), key=lambda pair: pair[1]))
