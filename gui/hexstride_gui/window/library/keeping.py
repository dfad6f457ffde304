"""Between the desk and the creatures that are kept in the user's folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hexstride.creatures.creature import Group
from hexstride.creatures.keeping import party_of
from hexstride.creatures.library import Library
from hexstride.creatures.placing import placing
from hexstride.creatures.shelf import read_shelf, write_shelf
from hexstride.errors import FileError, counted, listed
from hexstride.geometry.grid import Point
from hexstride.projection.card import sides_on_offer
from hexstride.ruleset.words import name_key
from hexstride_gui.window.desk import Desk
from hexstride_gui.window.settings import settings_folder


def users_library() -> Library:
    return Library(settings_folder() / "creatures.json")


def _party_file() -> Path:
    return settings_folder() / "party.json"


def put_down(desk: Desk, groups: Sequence[Group], at: Point, overrides: Mapping[str, str] | None = None) -> bool:
    """As one order. If it is refused, the desk says why."""
    commands, pictures = placing(desk.encounter, groups, at, sides_on_offer(desk.encounter)[1], overrides)
    new = pictures.keys() - desk.pictures.keys()
    desk.pictures.update(pictures)
    if commands and desk.do(commands):
        return True
    for key in new:
        del desk.pictures[key]
    return False


def keep_party(desk: Desk) -> None:
    party = party_of(desk.encounter, desk.pictures)
    if not party:
        desk.say("Nobody here is on the party’s side, so there is no party to keep.", alarm=True)
        return
    try:
        write_shelf(_party_file(), party)
    except FileError as error:
        desk.say(str(error), alarm=True)
    else:
        desk.say(f"The party is kept: {_who([member.name for member in party])}.")


def place_party(desk: Desk, at: Point) -> None:
    try:
        party = read_shelf(_party_file())
    except FileError as error:
        desk.say(str(error), alarm=True)
        return
    names = {name_key(token.name) for token in desk.encounter.tokens}
    here = [member.name for member in party if name_key(member.name) in names]
    absent = [Group(member) for member in party if member.name not in here]
    if not party:
        desk.say("No party has been kept yet. Put one on a map and keep it.", alarm=True)
    elif (not absent or put_down(desk, absent, at)) and here:
        desk.say(f"In this game already: {_who(here)}.")


def _who(names: list[str]) -> str:
    return listed(names) if len(names) <= 8 else counted(len(names), "token")
