import doctest
import re

import pytest

from hexstride.commands.dispatch import table_orders, token_orders
from hexstride.registry import RULE_SETS, rule_set
from tests.scenes import ROOT

DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_python_example_runs_on_the_scenario_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bridge.toml").write_text(re.search(r"```toml\n(.*?)```", page("scenario.md"), re.DOTALL)[1])
    failed, tried = doctest.testfile(str(DOCS / "scripting.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_order_and_field_is_in_the_manual(name):
    rules = rule_set(name)
    text = page("orders.md") + page(f"rules/{re.sub(r'-[0-9.]+$', '', name)}.md")
    words = [*token_orders(rules), *table_orders(rules), *(field.key for field in rules.fields)]
    assert [word for word in words if not re.search(f"`{word}[ `]", text)] == []


def test_the_house_rules_example_is_a_whole_file():
    text = re.search(r"```toml\n(.*?)```", page("house-rules.md"), re.DOTALL)[1]
    assert "pick-up" in token_orders(rule_set("arden-vul", text))


def test_no_link_in_the_manual_is_broken():
    for path in (ROOT / "README.md", *DOCS.rglob("*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), f"{path.name}: {link}"
