"""Orders that join two tokens, as rider and mount or as hauler and burden, and part them."""

from hexstride.errors import Refusal
from hexstride.model.journal import Charge
from hexstride.model.tokens import Token
from hexstride.ruleset.carrying import require_joinable, set_down, take_up
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _ride(play: Play, token: Token, words: Words) -> None:
    mount = words.token()
    words.end()
    play.require_able(mount)
    require_joinable(play, token, mount)
    cost = play.rules.action_cost(play.encounter, token, play.rules.data.prices["ride"])
    play.act(token, f"mounts {mount.name}", [Charge("mounting", cost)], about=(mount.id,))
    take_up(play, token, mount, "riding")


def _haul(play: Play, token: Token, words: Words) -> None:
    burden = words.token()
    words.end()
    require_joinable(play, burden, token)
    play.act(token, f"takes hold of {burden.name}", about=(burden.id,))
    take_up(play, burden, token, "hauled")


def _let_go(play: Play, token: Token, words: Words) -> None:
    target = words.target() if words else None
    words.end()
    encounter = play.encounter
    borne = encounter.carried_by(token)
    load = token if token.carried else borne[-1] if borne else None
    if load is None:
        raise Refusal("not-allowed", f"{token.name} is neither riding nor carrying anyone.")
    set_down(play, load, target)


ORDERS = (
    TokenOrder("ride", "NAME", "Mount a creature next to it. Its moves then move the mount.", _ride, players=True),
    TokenOrder("haul", "NAME", "Drag a creature next to it along, at a surcharge.", _haul, players=True),
    TokenOrder("let-go", "[CELL]", "Put the rider or burden down on a free cell beside.", _let_go, players=True),
)
