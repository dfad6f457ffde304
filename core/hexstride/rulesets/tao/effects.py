"""What each action does. Most rows of the table are only a price; those that do more have a function here."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from hexstride.engine import carrying, doors, lights
from hexstride.errors import Refusal
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token
from hexstride.movement import creatures
from hexstride.rulesets.tao.actions import ActionUse
from hexstride.rulesets.tao.attacks import require_an_attack, require_threatened, use_an_attack
from hexstride.rulesets.tao.blows import questions_on_a_fall
from hexstride.rulesets.tao.facing import notes_on_the_rear, turn_to_strike
from hexstride.rulesets.tao.feint import feint
from hexstride.rulesets.tao.hands import put_away, shoot, take_in_hand, throw
from hexstride.rulesets.tao.readiness import DISCHARGES, LOADED, SPELL, has_ready, make_ready, notes_if_unready, use_up
from hexstride.rulesets.tao.sleep import rouse, wake_up
from hexstride.rulesets.tao.state import TaoState

_ESCAPE_EASES_BY = 4  # Each failed try makes the next check this much easier.
SNUFFED_BY = {"snuff-candle": ("candle",), "snuff-lantern": ("lantern", "bullseye"), "snuff-torch": ("torch",)}
_SEARCH_DIE = 3  # A search of the pack succeeds on a 1, and each failed try takes a side off the die.


def plain_action(use: ActionUse) -> None:
    row = use.row
    if row.takes:
        take_in_hand(use)
    elif row.puts_away:
        put_away(use)
    elif row.per:
        count = use.args.number()
        what = message("tao.acts-by-amount", action=use.title, count=count, amount=row.amount)
        use.pay(what, times=math.ceil(count / row.per))
    else:
        use.pay()
    if row.climb:
        token = use.tx.current(use.token)
        use.tx.relocate(replace(token, elevation=token.elevation + row.climb))


def _attack(use: ActionUse) -> None:
    tx, token, foe, off_hand = use.tx, use.token, use.optional_token(), use.verb == "attack-off-hand"
    tx.require_able(token)
    if off_hand and use.state.used_off_hand:
        raise Refusal("not-allowed", f"{token.name} has one off-hand attack a round.")
    if not off_hand:
        require_an_attack(tx, token)
    if foe:
        require_threatened(tx, token, foe)
    tx.remember_turn_start(token)
    notes, charge_question = use.actions.charging.on_attack(tx, token, foe) if use.verb == "attack" else ([], None)
    if foe:
        notes += notes_on_the_rear(tx.encounter, token, foe)
        turn_to_strike(tx, token, foe)
    if use.verb == "touch-unwilling":
        code = "tao.touches-other" if foe else "tao.touches"
    elif off_hand:
        code = "tao.attacks-other-off-hand" if foe else "tao.attacks-off-hand"
    elif charge_question:
        code = "tao.charges-other" if foe else "tao.charges"
    else:
        code = "tao.attacks-other" if foe else "tao.attacks"
    use.pay(message(code, other=foe), notes=notes, questions=[charge_question] if charge_question else [])
    use.aim_at(foe)
    if off_hand:
        with tx.edit_state(token, TaoState) as state:
            state.used_off_hand = tx.encounter.fight
    else:
        use_an_attack(tx, token)


def _change_posture(use: ActionUse) -> None:
    token, dropping = use.token, use.verb == "drop-prone"
    if token.prone == dropping:
        raise Refusal("not-allowed", f"{token.name} is {'prone already' if dropping else 'not prone'}.")
    use.pay(message("tao.drops-prone" if dropping else "tao.stands-up"))
    use.tx.change(token, conditions=token.with_condition("prone") if dropping else token.without_condition("prone"))


def _use_door(use: ActionUse) -> None:
    door = use.args.door()
    doors.use_door(use.tx, use.token, door, opening=use.verb != "close")
    use.pay(message({"open": "tao.opens", "close": "tao.closes", "kick": "tao.kicks"}[use.verb], door=door))


def _require_adjacent(use: ActionUse, other: Token) -> None:
    if not creatures.are_adjacent(use.tx.encounter, use.token, other):
        raise Refusal("not-allowed", f"{use.token.name} is not next to {other.name}.")


def _wake(use: ActionUse) -> None:
    sleeper = use.args.token()
    _require_adjacent(use, sleeper)
    use.pay(message("tao.wakes", other=sleeper))
    rouse(use.tx, sleeper)


def _touch_willing(use: ActionUse) -> None:
    tx, other = use.tx, use.optional_token()
    if other is None:
        use.pay()
        return
    _require_adjacent(use, other)
    use.pay(message("tao.touches-other", other=other))
    if other.id != use.token.id and not other.out_of_action:
        # Whoever is touched pays too, but that is not part of this token's receipt.
        tx.require_points(other, use.row.price, for_steps=False)
        tx.spend(other, use.row.price, (), on_steps=False)
        tx.log("note", other, message("tao.pays-to-be-touched", cost=use.row.price))


def _cast(use: ActionUse) -> None:
    rounds = use.args.whole(least=1) if use.args else 1
    use.pay(message("tao.casts", rounds=rounds), rounds=rounds)


def _concentrate(use: ActionUse) -> None:
    use.pay(notes=[] if has_ready(use.token, SPELL) else [message("tao.no-spell-to-hold", who=use.token)])


def _discharge(use: ActionUse) -> None:
    use.args.end()
    use.pay(notes=notes_if_unready(use.tx, use.token, SPELL))
    use_up(use.tx, use.token, SPELL)


def _load_fast(use: ActionUse) -> None:
    use.pay()
    make_ready(use.tx, use.token, LOADED, at_once=True)
    with use.tx.edit_state(use.token, TaoState) as state:
        state.loaded_fast = use.tx.encounter.fight


def _mount(use: ActionUse) -> None:
    mount = use.optional_token()
    if mount is None:
        use.pay()
        return
    carrying.require_joinable(use.tx, use.token, mount)
    use.pay(message("tao.mounts", other=mount))
    carrying.take_up(use.tx, use.token, mount, "riding")


def _dismount(use: ActionUse) -> None:
    use.pay()
    rider = use.tx.current(use.token)
    if use.tx.encounter.walker(rider).id != rider.id:
        carrying.set_down(use.tx, rider, None)


def _lead_mount(use: ActionUse) -> None:
    use.pay()
    paid = use.tx.current(use.token).usage.spent - use.token.usage.spent
    with use.tx.edit_state(use.token, TaoState) as state:
        state.points_leading_mount += float(paid)


def _snuff(use: ActionUse) -> None:
    use.pay()
    if use.token.light and use.token.light.kind in SNUFFED_BY[use.verb]:
        lights.snuff(use.tx, use.token)


def _tumble(use: ActionUse) -> None:
    tx, token = use.tx, use.token
    use.pay(message("tao.tumbles"))
    if use.passes_check(token, "dexterity"):
        tx.log("note", token, message("tao.is-unhurt"), announced=True)
    else:
        questions = questions_on_a_fall(use.actions.data, token)
        tx.log("note", token, message("tao.is-hurt"), questions=questions, announced=True)
    tx.change(token, conditions=token.with_condition("prone"))
    with tx.edit_state(token, TaoState) as state:
        state.tumbled = tx.encounter.fight


def _escape(use: ActionUse) -> None:
    use.pay(message("tao.struggles"))
    free = use.passes_check(use.token, "dexterity", _ESCAPE_EASES_BY * use.state.failed_tries.get(use.verb, 0))
    _record_try(use, message("tao.escapes" if free else "tao.is-still-held"), succeeded=free)


def _search_pack(use: ActionUse) -> None:
    use.pay(message("tao.searches"))
    sides = _SEARCH_DIE - use.state.failed_tries.get(use.verb, 0)
    found = sides <= 1 or use.tx.roll(sides, message("tao.search-roll"), use.token) == 1
    _record_try(use, message("tao.finds-it" if found else "tao.has-not-found-it"), succeeded=found)


def _record_try(use: ActionUse, outcome: Message, *, succeeded: bool) -> None:
    use.tx.log("note", use.token, outcome, announced=True)
    with use.tx.edit_state(use.token, TaoState) as state:
        state.failed_tries[use.verb] = 0 if succeeded else state.failed_tries.get(use.verb, 0) + 1


EFFECTS: dict[str, Callable[[ActionUse], None]] = {
    **dict.fromkeys(("attack", "attack-off-hand", "touch-unwilling"), _attack),
    **dict.fromkeys(("stand", "kip-up", "drop-prone"), _change_posture),
    **dict.fromkeys(("open", "close", "kick"), _use_door),
    **dict.fromkeys(("dismount", "leap-from-mount"), _dismount),
    **dict.fromkeys(SNUFFED_BY, _snuff),
    **dict.fromkeys(DISCHARGES, _discharge),
    "concentrate": _concentrate,
    "load-bow-fast": _load_fast,
    "shoot": shoot,
    "throw": throw,
    "wake": _wake,
    "wake-up": wake_up,
    "touch-willing": _touch_willing,
    "feint": feint,
    "cast": _cast,
    "mount": _mount,
    "lead-mount": _lead_mount,
    "tumble": _tumble,
    "escape": _escape,
    "search-pack": _search_pack,
}
