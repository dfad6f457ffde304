"""Files of house rules: reading one with all that it is based on, and finding those that are rule sets of their own."""

from pathlib import Path
from typing import NamedTuple

from hexstride.engine.based_on import BASED_ON, base_named, carried_base, carrying, value_named
from hexstride.engine.fields import choice, one_line
from hexstride.engine.mechanisms import mechanism_orders
from hexstride.errors import BadValue, FileError, did_you_mean, listed
from hexstride.files import as_text, read_bytes, settings_folder
from hexstride.lazy import lazy_imports
from hexstride.rulesets.house_checks import check_effects
from hexstride.rulesets.registry import DEFAULT_RULES, RULE_SETS, rule_set

with lazy_imports():
    from hexstride.commands.common import common_orders

# A house action may not take the name of one of these. It hides any order that came after the first release.
_FIRST_ORDERS = """
    abandon add aim ambush attack backdrop bonus carry carry-out carve cast charge-checks climb close close-with
    contest cover cut dash declare delay delete descend disengage door drop-prone dungeon-turn duplicate effort
    erase exert exertion face fight flee fog follow force go-to grid haul hide house-rules hp initiative is is-not
    join keep-apart keep-away lead leave left let-go make-door map mark mode move next nudge open option pace pack
    phase picture place plan prepare press prop provoke push-on react reconsider redo remove reorder reorder-sides
    reroll resize rest restart retreat reveal ride rise rock roll roll-initiative roll-move round rules rush scale
    seen send set set-initiative shift shoot show slip snap-shot spend stand step task terrain throw timer title
    travel tries undo units unpack unseen wait waive withdraw withhold
"""
_LONGEST_CHAIN = 12


class ChosenRules(NamedTuple):
    """The name of one of the app's rule sets, and the text of the house rules that lie over it."""

    name: str
    house_rules: str = ""


class OwnRuleSet(NamedTuple):
    """A file in the user's folder that has a title of its own."""

    title: str
    path: Path


def rules_folder() -> Path:
    return settings_folder() / "rules"


def own_rule_sets() -> dict[str, OwnRuleSet]:
    """Give them by the names that orders and files use. A file that cannot be read has no title to offer."""
    found = {}
    usual_titles = {rule_set(name).data.title for name in RULE_SETS}
    for path in _files_in(rules_folder()):
        try:
            title = value_named("title", as_text(read_bytes(path)))
        except (BadValue, FileError):
            continue
        if isinstance(title, str) and one_line(title) not in ("", *usual_titles):
            found[name_of(path)] = OwnRuleSet(one_line(title), path)
    return found


def name_of(path: Path) -> str:
    name = _plain(path.stem)
    return f"my-{name}" if name in RULE_SETS else name


def rules_named(typed: object) -> ChosenRules:
    """Find one of the app's rule sets, or one of the user's own."""
    if _plain(str(typed)) in RULE_SETS:
        return ChosenRules(_plain(str(typed)))
    own = own_rule_sets()
    path = own[choice(_plain(str(typed)) if _plain(str(typed)) in own else typed, (*RULE_SETS, *own))].path
    return read_house_rules(path, _usual_base(path))


def read_house_rules(path: Path, usual: str) -> ChosenRules:
    """Read a file that lies over `usual`, unless it says what it is based on. Any fault raises `FileError`."""
    try:
        return checked_house_rules(as_text(read_bytes(path)), usual, path)
    except BadValue as error:
        problem = f"{path.name}: {error}".rstrip(".")
        raise FileError(problem if str(error).endswith("?") else f"{problem}.") from None


def checked_house_rules(text: str, usual: str, path: Path) -> ChosenRules:
    """Do the same for a text that is to be the file at `path`. A fault raises `BadValue`, which names its key."""
    name, text = _with_its_bases(text, usual, (path,))
    data, shipped = rule_set(name, text).data, rule_set(name)
    taken = {"undo", "redo", "rules", "house-rules", *(order.verb for order in (*common_orders(), *shipped.orders))}
    if clashes := (data.actions.keys() - shipped.data.actions.keys()) & taken & set(_FIRST_ORDERS.split()):
        raise BadValue(f"actions.{min(clashes)}: there is an order of that name. Call the action something else")
    taken |= {order.verb for order in (*rule_set(name, text).orders, *mechanism_orders(rule_set(name, text)))}
    if clashes := data.gaits.keys() & taken:
        raise BadValue(f"gaits.{min(clashes)}: there is an order of that name. Call the gait something else")
    check_effects(name, text)
    return ChosenRules(name, text)


def _with_its_bases(text: str, usual: str, chain: tuple[Path, ...]) -> ChosenRules:
    """The text comes back with a copy of the user's file that it is based on, so that it needs no other file."""
    base = base_named(text)
    if base is None or _plain(base) in RULE_SETS:
        return ChosenRules(usual if base is None else _plain(base), carrying(text, None))
    wanted = _plain(base.casefold().removesuffix(".toml"))
    near = [*_files_in(chain[-1].parent), *_files_in(rules_folder())]
    path = next((each for each in near if wanted in (name_of(each), _plain(each.stem))), None)
    if path and path.resolve() in [each.resolve() for each in chain]:
        raise BadValue(f"{BASED_ON}: it goes round in a loop: {' → '.join(each.name for each in (*chain, path))}")
    if len(chain) > _LONGEST_CHAIN:
        raise BadValue(f"{BASED_ON}: at most {_LONGEST_CHAIN} files may be based on one another")
    base_text = as_text(read_bytes(path)) if path else carried_base(text)
    if base_text is None:
        names = [*RULE_SETS, *own_rule_sets()]
        raise BadValue(f'{BASED_ON}: "{base}" is not one of {listed(names, "or")}.{did_you_mean(wanted, names)}')
    try:
        name, base_text = _with_its_bases(base_text, _usual_base(path) if path else usual, (*chain, path or chain[-1]))
        if base_named(base_text) is None:
            base_text = f'{BASED_ON} = "{name}"\n{base_text}'
        rule_set(name, base_text)
    except BadValue as error:
        is_named = str(error).startswith(BASED_ON)
        raise BadValue(str(error) if is_named else f"{BASED_ON}: in {path.name if path else base}, {error}") from None
    return ChosenRules(name, carrying(text, base_text))


def _usual_base(path: Path) -> str:
    """A file that is named after a rule set lies over that one."""
    return _plain(path.stem) if _plain(path.stem) in RULE_SETS else DEFAULT_RULES


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.casefold() == ".toml" and path.is_file())
    except OSError:
        return []


def _plain(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())
