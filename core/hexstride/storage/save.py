"""The `.hexstride` file: a zip of the journal, with each map and picture stored once under its hash."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.files import replacing, sweep_drafts
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Game, Record
from hexstride.model.maps import Map
from hexstride.pictures import key_of, read_picture
from hexstride.storage.records import DAMAGE, FORMAT, SavedRecord, decode, difference, encode, record_from
from hexstride.storage.soundness import check_boards, check_encounter
from hexstride.version import __version__

SUFFIX = ".hexstride"


class Header(Struct):
    format: int
    written_by: str = "a newer version"
    posted: int = 0

    @classmethod
    def of_this_version(cls, posted: int = 0) -> "Header":
        return cls(FORMAT, f"Hexstride {__version__}", posted)

    def check(self) -> None:
        if self.format > FORMAT:
            raise BadValue(
                f"it was saved by {self.written_by[:60]}, in format {self.format}; this version reads up to "
                f"format {FORMAT}. Upgrade Hexstride to open it"
            )


def write_save(game: Game, path: Path) -> None:
    maps: dict[str, bytes] = {}

    def store(map: Map) -> str:
        data = encode(map)
        maps[key := key_of(data)] = data
        return key

    befores = [None, *(record.encounter for record in game.records)]
    lines = (encode(difference(record, before, store)) for record, before in zip(game.records, befores, strict=False))
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("hexstride.json", encode(Header.of_this_version(game.posted)))
        archive.writestr("journal.jsonl", b"\n".join(lines))
        for key, data in maps.items():
            archive.writestr(f"maps/{key}.json", data)
        for key, data in game.pictures.items():
            archive.writestr(f"pictures/{key}", data, zipfile.ZIP_STORED)
    sweep_drafts(path.parent)


def read_save(data: bytes) -> Game:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(archive)
    except BadValue:
        raise
    except DAMAGE as error:
        raise BadValue(f"the save is damaged ({error}). Open another copy of it") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise BadValue(f"the save is cut short or damaged ({error}). Open another copy of it") from None


def _read(archive: zipfile.ZipFile) -> Game:
    names = archive.namelist()
    if "hexstride.json" not in names:
        raise BadValue("this is a zip file, but not a Hexstride save. Unpack it and open what is inside")
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise BadValue("it unpacks to more than the limit of 1 GB")
    header: Header = decode(archive.read("hexstride.json"), Header)
    header.check()
    pictures = [read_picture(archive.read(name)) for name in names if name.startswith("pictures/")]
    records = list(_records(archive))
    if not records:
        raise ValueError("its journal is empty")
    return Game(records, {picture.key: picture.data for picture in pictures}, header.posted)


def _records(archive: zipfile.ZipFile) -> Iterator[Record]:
    @cache
    def stored(key: str) -> Map:
        map: Map = decode(archive.read(f"maps/{key}.json"), Map)
        return map

    before: Encounter | None = None
    for line in archive.read("journal.jsonl").splitlines():
        saved: SavedRecord = decode(line, SavedRecord)
        record = record_from(saved, before, stored)
        check_boards(record.encounter, before)
        check_encounter(record.encounter, saved.tokens)
        yield record
        before = record.encounter
