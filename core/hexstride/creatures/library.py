"""The referee's own creatures, laid over the starter library."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace

from hexstride.creatures.creature import Creature, Group
from hexstride.creatures.creature_file import read_creature_file, write_creature_file
from hexstride.creatures.plurals import spellings
from hexstride.creatures.reading import read_roster
from hexstride.errors import FileError
from hexstride.model.names import kind_and_number


def _by_name(creatures: Iterable[Creature]) -> dict[str, Creature]:
    return {creature.name.casefold(): creature for creature in creatures}


@cache
def starter() -> dict[str, Creature]:
    roster = read_roster((files("hexstride_assets") / "creatures.csv").read_text(encoding="utf-8"))
    return _by_name(replace(group.creature, short_round=True) for group in roster.groups)


class Library:
    """The creatures that the referee can add by name. If their file cannot be read, `fault` says why."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.fault = ""
        self._own: dict[str, Creature] = {}
        try:
            self._own = _by_name(read_creature_file(path))
        except FileError as error:
            self.fault = str(error)

    def owns(self, creature: Creature) -> bool:
        return creature.name.casefold() in self._own

    def find(self, name: str) -> Creature | None:
        """Find a creature by its name or its plural, in any letter case."""
        return next(filter(None, (self._own.get(key) or starter().get(key) for key in spellings(name))), None)

    def search(self, words: str) -> list[Creature]:
        """Find the creatures whose names hold all the words. An exact match is first, then names that begin so."""
        exact_match, forms = self.find(words), spellings(words) or [""]
        every = (starter() | self._own).items()
        found = [(key, each) for key, each in every if any(all(w in key for w in form.split()) for form in forms)]
        found.sort(key=lambda pair: (pair[1] is not exact_match, not pair[0].startswith(tuple(forms)), pair[0]))
        return [creature for _, creature in found]

    def completed(self, group: Group) -> Group:
        """Add what the library knows and the roster did not say, so that "3 goblins" is enough."""
        creature = group.creature
        if known := self.find(creature.name):
            plain = group.number > 1 or creature.name.islower()
            return Group(replace(creature, name=known.name if plain else creature.name).over(known), group.number)
        return Group(creature.over(self.find(kind_and_number(creature.name)[0])), group.number)

    def keep(self, creatures: Iterable[Creature]) -> None:
        """Store the creatures, in place of any of the same names. Raises `FileError`."""
        self._write(_by_name(read_creature_file(self._path)) | _by_name(creatures))

    def remove(self, creatures: Iterable[Creature]) -> None:
        """A starter creature that one of them covered comes back. Raises `FileError`."""
        gone = _by_name(creatures)
        self._write({key: each for key, each in _by_name(read_creature_file(self._path)).items() if key not in gone})

    def _write(self, own: dict[str, Creature]) -> None:
        # Callers read the file afresh, since another window may have added to it.
        write_creature_file(self._path, own.values())
        self._own, self.fault = own, ""
