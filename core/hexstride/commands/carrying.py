"""Orders that join two tokens, as rider and mount or as hauler and burden, and part them."""

from typing import Literal

from msgspec.structs import replace

from hexstride.errors import Refusal
from hexstride.model.journal import Charge
from hexstride.model.tokens import Carried, Token
from hexstride.movement import creatures
from hexstride.movement.placing import Target, put, put_near
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _ride(play: Play, token: Token, words: Words) -> None:
    mount = words.token()
    words.end()
    play.require_able(mount)
    _require_joinable(play, token, mount)
    play.act(token, f"mounts {mount.name}", [Charge("mounting", play.rules.data.prices["ride"])], about=(mount.id,))
    _take_up(play, token, mount, "riding")


def _haul(play: Play, token: Token, words: Words) -> None:
    burden = words.token()
    words.end()
    _require_joinable(play, burden, token)
    play.act(token, f"takes hold of {burden.name}", about=(burden.id,))
    _take_up(play, burden, token, "hauled")


def _require_joinable(play: Play, load: Token, bearer: Token) -> None:
    encounter = play.encounter
    if load.id == bearer.id:
        raise Refusal("not-allowed", f"{load.name} cannot carry itself.")
    for token in (load, bearer):
        if token.carried:
            raise Refusal("not-allowed", f"{token.name} is carried by {encounter.bearer(token).name} already.")
    if borne := encounter.carried_by(load):
        raise Refusal("not-allowed", f"{load.name} must let go of {borne[0].name} first.")
    if not creatures.are_adjacent(encounter, load, bearer):
        raise Refusal("not-allowed", f"{load.name} is not next to {bearer.name}.")


def _take_up(play: Play, load: Token, bearer: Token, how: Literal["riding", "hauled"]) -> None:
    load = play.mark_outset(load)
    up = replace(load, carried=Carried(bearer.id, how), point=bearer.point, elevation=bearer.elevation)
    play.relocate(up)


def _let_go(play: Play, token: Token, words: Words) -> None:
    target = words.target() if words else None
    words.end()
    encounter = play.encounter
    borne = encounter.carried_by(token)
    load = token if token.carried else borne[-1] if borne else None
    if load is None:
        raise Refusal("not-allowed", f"{token.name} is neither riding nor carrying anyone.")
    bearer = encounter.bearer(load)
    board, free = encounter.board_of(load), replace(load, carried=None)
    if target is None:
        near = put_near(board, free, bearer.point, creatures.places_taken(encounter, load)) or free
        target = Target.at(board.map.grid, near.point)
    down = put(board, free, target)
    if down is None:
        raise Refusal("no-way", f"{load.name} does not fit in {target.name}.")
    after = encounter.with_tokens(down)
    if not creatures.places_taken(after, down).isdisjoint(creatures.body_of(after, down).places):
        raise Refusal("occupied", f"{target.name} is not free.")
    if not creatures.are_adjacent(after, bearer, down):
        raise Refusal("no-way", f"{target.name} is not next to {bearer.name}.")
    tally = play.mark_outset(load).tally
    play.relocate(replace(down, tally=tally))
    riding = load.carried and load.carried.how == "riding"
    text = f"gets off {bearer.name}" if riding else f"is put down by {bearer.name}"
    play.log("action", load, f"{text} in {target.name}", about=(bearer.id,))


ORDERS = (
    TokenOrder("ride", "NAME", "Mount a creature next to it. Its moves then move the mount.", _ride, players=True),
    TokenOrder("haul", "NAME", "Drag a creature next to it along, at a surcharge.", _haul, players=True),
    TokenOrder("let-go", "[CELL]", "Put the rider or burden down on a free cell beside.", _let_go, players=True),
)
