"""Orders for what the players may see."""

from functools import partial

from msgspec.structs import replace

from hexstride.commands.areas import WHERE, read_area
from hexstride.errors import Refusal
from hexstride.geometry.sight import joined, without
from hexstride.model.maps import FOG_KINDS, Fog
from hexstride.ruleset.fields import choice, flag
from hexstride.ruleset.interface import TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _set_fog(play: Play, fog: Fog, text: str) -> None:
    play.encounter = play.encounter.with_board(replace(play.encounter.board, fog=fog))
    play.log("edit", None, text, secret=True)


def _fog(play: Play, words: Words) -> None:
    kind = choice(words.word(), (*FOG_KINDS, "reset"))
    words.end()
    board = play.encounter.board
    if kind == "reset":
        _set_fog(play, Fog(board.fog.kind), "The fog is reset")
    else:
        open_now = tuple(number for number, door in enumerate(board.doors) if door.open)
        seen_open = open_now if board.fog.kind == "manual" else board.fog.seen_open
        _set_fog(play, Fog(kind, board.fog.remembered, (), seen_open), f"Fog: {kind}")


def _paint(play: Play, words: Words, *, revealing: bool) -> None:
    board = play.encounter.board
    area = read_area(board, words)
    if board.fog.kind == "off":
        raise Refusal("not-allowed", "There is no fog to paint. Turn it on: fog manual, or fog vision.")
    explored = joined(board.fog.remembered, area) if revealing else without(board.fog.remembered, area)
    _set_fog(
        play,
        replace(board.fog, explored=explored, mapped=None),
        "Ground is revealed" if revealing else "Ground is covered",
    )


def _prepare(play: Play, words: Words) -> None:
    preparing = flag(words.word())
    words.end()
    play.set(preparing=preparing)
    play.log("edit", None, "Preparing" if preparing else "Done preparing", secret=True)


def _withhold(play: Play, words: Words) -> None:
    what, withheld = choice(words.word(), ("points", "threats")), flag(words.word())
    words.end()
    play.set(withheld=tuple(sorted({*play.encounter.withheld, what} - ({what} if not withheld else set()))))
    play.log("edit", None, f"Foes’ {what} are {'withheld' if withheld else 'shown'}", secret=True)


ORDERS = (
    TableOrder("fog", "off|manual|vision|reset", "Choose the kind of fog, or cover everything again.", _fog),
    TableOrder("reveal", WHERE, "Lift the fog.", partial(_paint, revealing=True)),
    TableOrder("cover", WHERE, "Put the fog back.", partial(_paint, revealing=False)),
    TableOrder("prepare", "on|off", "While it is on, nothing is revealed and nothing is logged.", _prepare),
    TableOrder(
        "withhold", "points|threats on|off", "Keep foes’ prices or threatened areas from the players.", _withhold
    ),
)
