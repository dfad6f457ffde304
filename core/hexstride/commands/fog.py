"""Orders for what the players may see."""

from functools import partial

from msgspec.structs import replace

from hexstride.commands.areas import AREA_USAGE, read_area
from hexstride.engine.arguments import Arguments
from hexstride.engine.fields import choice
from hexstride.engine.orders import TableOrder
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.geometry.sight import difference_of, union_of
from hexstride.knowledge.numbering import numbered_as_met, swaps_in_words
from hexstride.model.maps import FOG_KINDS, Fog
from hexstride.model.messages import Message, message


def _set_fog(tx: Transaction, fog: Fog, what: Message) -> None:
    tx.encounter = tx.encounter.with_board(replace(tx.encounter.board, fog=fog))
    tx.log("edit", None, what, secret=True)


def _fog(tx: Transaction, args: Arguments) -> None:
    kind = choice(args.word(), (*FOG_KINDS, "reset"))
    args.end()
    board = tx.encounter.board
    if kind == "reset":
        _set_fog(tx, Fog(board.fog.kind), message("orders.fog-reset"))
    else:
        open_now = tuple(number for number, door in enumerate(board.doors) if door.open)
        seen_open = open_now if board.fog.kind == "manual" else board.fog.seen_open
        _set_fog(tx, Fog(kind, board.fog.remembered, (), seen_open), message("orders.fog-set", kind=kind))


def _paint(tx: Transaction, args: Arguments, *, revealing: bool) -> None:
    board = tx.encounter.board
    area = read_area(board, args)
    if board.fog.kind == "off":
        raise Refusal("not-allowed", "There is no fog to paint. Turn it on: fog manual, or fog vision.")
    explored = union_of(board.fog.remembered, area) if revealing else difference_of(board.fog.remembered, area)
    _set_fog(
        tx,
        replace(board.fog, explored=explored, mapped=None),
        message("orders.ground-revealed" if revealing else "orders.ground-covered"),
    )


def _prepare(tx: Transaction, args: Arguments) -> None:
    preparing = args.flag()
    args.end()
    tx.set(preparing=preparing)
    tx.log("edit", None, message("orders.preparing" if preparing else "orders.done-preparing"), secret=True)


def _withhold(tx: Transaction, args: Arguments) -> None:
    what, withheld = choice(args.word(), ("points", "threats", "wounds")), args.flag()
    args.end()
    others = set(tx.encounter.withheld) - {what}
    tx.set(withheld=tuple(sorted(others | {what} if withheld else others)))
    code = "orders.foes-withheld" if withheld else "orders.foes-shown"
    tx.log("edit", None, message(code, what=what), secret=True)


def _renumber(tx: Transaction, args: Arguments) -> None:
    args.end()
    if tx.encounter.preparing:
        raise Refusal("not-allowed", "The players meet nobody while you prepare.")
    tx.encounter, swaps = numbered_as_met(tx.encounter)
    tx.log("note", None, swaps_in_words(swaps) if swaps else message("numbering.kept"), secret=True, announced=True)


ORDERS = (
    TableOrder("fog", "off|manual|vision|reset", "Choose the kind of fog, or cover everything again.", _fog),
    TableOrder("reveal", AREA_USAGE, "Lift the fog.", partial(_paint, revealing=True)),
    TableOrder("cover", AREA_USAGE, "Put the fog back.", partial(_paint, revealing=False)),
    TableOrder("prepare", "on|off", "While it is on, nothing is revealed and nothing is logged.", _prepare),
    TableOrder(
        "withhold", "points|threats|wounds on|off", "Keep foes’ prices, threats or wounds from the players.", _withhold
    ),
    TableOrder("renumber", "", "Give the creatures newly in view the lowest numbers of their kind.", _renumber),
)
