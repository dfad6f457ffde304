"""The order that brings a prepared group into a fight."""

from msgspec.structs import replace

from hexstride.commands.fight import start_fight
from hexstride.commands.initiative import roll_initiative_for
from hexstride.engine.arguments import Arguments, name_key
from hexstride.engine.orders import TableOrder
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal, did_you_mean, listed
from hexstride.knowledge.fighters import likely_fighters
from hexstride.model.encounter import Encounter
from hexstride.model.messages import message
from hexstride.model.tokens import Token


def groups_of(encounter: Encounter) -> dict[str, list[Token]]:
    """Give the living members of each group. Letter case makes no difference, and the first spelling is used."""
    names: dict[str, str] = {}
    groups: dict[str, list[Token]] = {}
    for token in encounter.tokens:
        if token.group and not token.dead:
            groups.setdefault(names.setdefault(name_key(token.group), token.group), []).append(token)
    return groups


def _bring_in(tx: Transaction, args: Arguments) -> None:
    typed, before, groups = args.phrase(), tx.encounter, groups_of(tx.encounter)
    name = next((name for name in groups if name_key(name) == name_key(typed)), None)
    if name is None:
        others = f" There is {listed(groups)}." if groups else " Put a token in one with: NAME set group GROUP"
        raise Refusal("unknown", f'There is no group called "{typed}".{did_you_mean(typed, groups) or others}')
    members = [replace(token, hidden=False, fighting=True) for token in groups[name]]
    tx.encounter = before.with_tokens(*members)
    tx.log("note", None, message("groups.brought-in", group=name, count=len(members)), secret=True)
    if not before.fight:
        start_fight(tx, {token.id for token in (*likely_fighters(tx.encounter), *members)})
    # A side that is fighting already keeps its place in the order.
    by_sides = before.fight and tx.rules.turns.kind(before) == "sides"
    placed = {token.side for token in before.tokens if token.fighting and by_sides}
    if not tx.rules.turns.phases:
        rolling = [tx.current(token) for token in members if token.side not in placed]
        if not before.fight:
            # Whoever has no number goes last, so the group would always strike first.
            rolling += [token for token in tx.encounter.tokens if token.fighting and token not in rolling]
        roll_initiative_for(tx, rolling, only_missing=True)


ORDERS = (TableOrder("bring-in", "GROUP", "Reveal a group, have it join the fight, and roll for it.", _bring_in),)
