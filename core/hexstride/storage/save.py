"""The `.hexstride` file: a zip of the journal, with each map and picture stored once under its hash."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.files import replacing
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Event, Game, Record
from hexstride.model.maps import Board, DoorState, Fog, Map
from hexstride.model.marks import Mark
from hexstride.model.tokens import Token
from hexstride.pictures import key_of, read_picture
from hexstride.storage.soundness import check_drawn_on, check_encounter, check_map
from hexstride.version import __version__

FORMAT = 1
SUFFIX = ".hexstride"

_FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(Encounter)}


class _Header(Struct):
    format: int
    written_by: str = "a newer version"
    posted: int = 0


class _SavedBoard(Struct, omit_defaults=True):
    id: int
    map: str
    doors: tuple[DoorState, ...]
    fog: Fog | None = None  # None: as in the record before
    marks: tuple[Mark, ...] | None = None
    name: str = ""


class _SavedRecord(Struct, omit_defaults=True):
    """Holds only what differs from the record before."""

    title: str
    changed: dict[str, Raw] = {}
    boards: list[_SavedBoard] | None = None
    tokens: list[Token] = []
    token_ids: list[int] | None = None
    events: tuple[Event, ...] = ()
    seen: tuple[Event, ...] | None = None  # None: the same as `events`
    players_may_undo: bool = False


def _encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=str)


def _fraction(_type: type, value: object) -> Fraction:
    numerator, _, denominator = str(value).partition("/")
    if int(denominator or 1) < 1 or len(str(value)) > 60:
        raise ValueError(f"{value} is not a number")
    return Fraction(int(numerator), int(denominator or 1))


def _decode(data: bytes | Raw, kind: Any) -> Any:
    return msgspec.json.decode(data, type=kind, dec_hook=_fraction)


_encoded_maps: WeakKeyDictionary[Map, tuple[str, bytes]] = WeakKeyDictionary()


def _encoded(map: Map) -> tuple[str, bytes]:
    if map not in _encoded_maps:
        data = _encode(map)
        _encoded_maps[map] = key_of(data), data
    return _encoded_maps[map]


def write_save(game: Game, path: Path) -> None:
    maps = dict(_encoded(board.map) for record in game.records for board in record.encounter.boards)
    header = _Header(FORMAT, f"Hexstride {__version__}", game.posted)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("hexstride.json", _encode(header))
        archive.writestr("journal.jsonl", b"\n".join(map(_encode, _differences(game.records))))
        for key, data in maps.items():
            archive.writestr(f"maps/{key}.json", data)
        for key, data in game.pictures.items():
            archive.writestr(f"pictures/{key}", data, zipfile.ZIP_STORED)


def _differences(records: list[Record]) -> Iterator[_SavedRecord]:
    before: dict[str, Any] = {"tokens": ()}
    for record in records:
        now = asdict(record.encounter)
        changed = {key: value for key, value in now.items() if key not in before or before[key] != value}
        saved = _SavedRecord(
            record.title, events=record.events, seen=None if record.seen == record.events else record.seen
        )
        saved.players_may_undo = record.players_may_undo
        if boards := changed.pop("boards", None):
            saved.boards = [_saved_board(board, before.get("boards", ())) for board in boards]
        if (tokens := changed.pop("tokens", None)) is not None:
            earlier = {token.id: token for token in before["tokens"]}
            saved.tokens = [token for token in tokens if token != earlier.get(token.id)]
            ids = [token.id for token in tokens]
            saved.token_ids = None if ids == list(earlier) else ids
        saved.changed = {key: Raw(_encode(value)) for key, value in changed.items()}
        yield saved
        before = now


def _as_before(board_id: int, map: Map, earlier: tuple[Board, ...]) -> Board:
    return next((board for board in earlier if board.id == board_id), Board(board_id, map))


def _saved_board(board: Board, earlier: tuple[Board, ...]) -> _SavedBoard:
    was = _as_before(board.id, board.map, earlier)
    fog, marks = None if board.fog == was.fog else board.fog, None if board.marks == was.marks else board.marks
    return _SavedBoard(board.id, _encoded(board.map)[0], board.doors, fog, marks, board.name)


def _board(saved: _SavedBoard, map: Map, earlier: tuple[Board, ...]) -> Board:
    was = _as_before(saved.id, map, earlier)
    board = Board(
        saved.id, map, saved.doors, saved.fog or was.fog, was.marks if saved.marks is None else saved.marks, saved.name
    )
    if saved.fog or saved.marks:
        check_drawn_on(board)
    return board


def read_save(data: bytes) -> Game:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(archive)
    except BadValue:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise BadValue(f"the save is cut short or damaged ({error}). Open another copy of it") from None
    except (msgspec.DecodeError, KeyError, TypeError, ValueError) as error:
        raise BadValue(f"the save is damaged ({error}). Open another copy of it") from None


def _read(archive: zipfile.ZipFile) -> Game:
    names = archive.namelist()
    if "hexstride.json" not in names:
        raise BadValue("this is a zip file, but not a Hexstride save. Unpack it and open what is inside")
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise BadValue("it unpacks to more than the limit of 1 GB")
    header: _Header = _decode(archive.read("hexstride.json"), _Header)
    if header.format > FORMAT:
        raise BadValue(
            f"it was saved by {header.written_by}, in format {header.format}; this version reads up to "
            f"format {FORMAT}. Upgrade Hexstride to open it"
        )
    maps = {Path(name).stem: _decode(archive.read(name), Map) for name in names if name.startswith("maps/")}
    for map in maps.values():
        check_map(map)
    pictures = [read_picture(archive.read(name)) for name in names if name.startswith("pictures/")]
    records = list(_records(archive.read("journal.jsonl"), maps))
    if not records:
        raise ValueError("its journal is empty")
    return Game(records, {picture.key: picture.data for picture in pictures}, header.posted)


def _records(journal: bytes, maps: dict[str, Map]) -> Iterator[Record]:
    fields: dict[str, Any] = {}
    tokens: dict[int, Token] = {}
    for line in journal.splitlines():
        saved: _SavedRecord = _decode(line, _SavedRecord)
        fields |= {key: _decode(value, _FIELD_TYPES[key]) for key, value in saved.changed.items()}
        if saved.boards is not None:
            fields["boards"] = tuple(_board(board, maps[board.map], fields.get("boards", ())) for board in saved.boards)
        if saved.tokens or saved.token_ids is not None:
            tokens |= {token.id: token for token in saved.tokens}
            if saved.token_ids is not None:
                tokens = {token_id: tokens[token_id] for token_id in saved.token_ids}
            fields["tokens"] = tuple(tokens.values())
        encounter = Encounter(**fields)
        check_encounter(encounter, saved.tokens)
        seen = saved.events if saved.seen is None else saved.seen
        yield Record(saved.title, encounter, saved.events, seen, saved.players_may_undo)
