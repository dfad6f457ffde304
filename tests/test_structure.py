"""Rules about the source that no linter holds."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

from hexstride.projection.wording import sentences_by_code

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for folder in ("core", "gui")
    for path in sorted((ROOT / folder).rglob("*.py"))
}
# These public names are the thin or plain counterparts of the engine's own classes.
PUBLIC_COUNTERPARTS = {("hexstride.api", "Session"), ("hexstride.session.results", "Charge")}


def nodes(kind):
    return [(name, node) for name, tree in MODULES.items() for node in ast.walk(tree) if isinstance(node, kind)]


def test_no_modules_import_each_other_in_a_circle():
    imports = defaultdict(set)
    for name, node in nodes(ast.ImportFrom):
        for alias in node.names:
            submodule = f"{node.module}.{alias.name}"
            imports[name].add(submodule if submodule in MODULES else node.module)
    # The command line starts the window, which is the one import that goes upwards.
    imports["hexstride.cli.commands"].discard("hexstride_gui.entry")
    assert set(TopologicalSorter(imports).static_order()) >= imports.keys()


def test_no_class_has_over_thirty_methods():
    sizes = {
        f"{module}.{node.name}": sum(isinstance(member, ast.FunctionDef) for member in node.body)
        for module, node in nodes(ast.ClassDef)
    }
    assert {name: size for name, size in sizes.items() if size > 30} == {}


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for module, node in nodes(ast.ClassDef):
        if (module, node.name) not in PUBLIC_COUNTERPARTS:
            homes[node.name.lstrip("_")].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_every_public_class_says_what_it_is_for():
    silent = [f"{module}.{node.name}" for module, node in nodes(ast.ClassDef) if not ast.get_docstring(node)]
    assert [name for name in silent if "._" not in name] == []


def test_the_source_and_the_catalogue_have_the_same_message_codes():
    areas = "|".join({code.partition(".")[0] for code in sentences_by_code()})
    strings = {node.value for _, node in nodes(ast.Constant) if isinstance(node.value, str)}
    used = {text for text in strings if re.fullmatch(rf"({areas})\.(?!toml)[a-z0-9-]+", text)}
    assert used == sentences_by_code().keys()


def test_every_message_fills_all_the_blanks_of_its_sentence():
    for module, call in nodes(ast.Call):
        if getattr(call.func, "id", "") == "message" and isinstance(code := call.args[0], ast.Constant):
            blanks = {key for _, key, _, _ in Formatter().parse(sentences_by_code()[code.value]) if key}
            assert {keyword.arg for keyword in call.keywords} >= blanks, (module, code.value)


def test_a_name_that_is_imported_lazily_is_only_called_or_has_an_attribute_read():
    """Anything else, such as `isinstance` or `except`, would be given the stand-in."""
    misused = []
    for module, block in nodes(ast.With):
        if ast.unparse(block.items[0]) != "lazy_imports()":
            continue
        assert all(isinstance(line, ast.ImportFrom) for line in block.body), module
        lazy = {alias.asname or alias.name for line in block.body for alias in line.names}
        everything, proper = list(ast.walk(MODULES[module])), set()
        annotations_wait = any(getattr(node, "module", "") == "__future__" for node in everything)
        for node in everything:
            if isinstance(node, ast.Call):
                calls_its_first = getattr(node.func, "id", "") in ("partial", "Registration")
                proper |= {node.func, *(node.args[:1] if calls_its_first else ())}
            elif isinstance(node, ast.Attribute):
                proper.add(node.value)
            elif isinstance(node, ast.arg | ast.FunctionDef | ast.AnnAssign) and annotations_wait:
                proper.update(
                    ast.walk(getattr(node, "annotation", None) or getattr(node, "returns", None) or ast.Pass())
                )
        misused += [(module, node.id) for node in everything if getattr(node, "id", "") in lazy and node not in proper]
    assert misused == []
