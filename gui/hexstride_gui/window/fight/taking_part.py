"""Who is in the fight: starting one, prepared groups, and rolling initiative."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

from hexstride.errors import counted, listed
from hexstride.model.journal import Command
from hexstride.model.tokens import PARTY, Token
from hexstride.projection.notices import notice_for
from hexstride.values import Text, TokenId
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.widgets.prompts import Prompt, title_about

_BLANK_INITIATIVE = Command("clear-initiative", None)


def start_or_end_fight(controller: GameController) -> None:
    """A selection is taken only if it holds both sides of a fight. Any other may be left over, so it is offered."""
    encounter = controller.encounter
    if encounter.fight:
        controller.order_table("fight", "end")
        return
    seen = controller.session.queries.likely_fighters()
    chosen = [token for token in controller.selected if not token.dead]
    one_a_side = {token.side: token for token in chosen}.values()
    if any(one.is_foe_of(other) for one in one_a_side for other in one_a_side):
        _start(controller, chosen, "The party and the foes it sees instead", seen)
    elif any(token.side != PARTY for token in chosen):
        party = [token for token in seen if token.side == PARTY]
        _start(controller, seen, "The party and those selected instead", party + chosen)
    else:
        company = controller.session.queries.company_of(seen)
        _start(controller, seen, f"Add the {len(company)} unseen nearby", seen + company)


def _start(controller: GameController, fighters: list[Token], other_label: str, others: list[Token]) -> None:
    def start(tokens: list[Token]) -> list[Command]:
        return [_BLANK_INITIATIVE, Command("fight", None, ("start", *(TokenId(token.id) for token in tokens)))]

    def start_again() -> None:
        controller.undo()
        controller.do(start(others))

    before = controller.session.history.latest
    controller.do(start(fighters))
    if others and {token.id for token in others} != {token.id for token in fighters}:
        _add_to_notice(controller, before, "", Offer(other_label, start_again))


def _add_to_notice(controller: GameController, before: object, words: str, *offers: Offer) -> None:
    """Say more about the order just given, unless it was refused, waits for a die, or has a question to ask."""
    latest = controller.session.history.latest
    if latest is not before and not any(event.questions for event in latest.events):
        controller.notify(f"{words} {notice_for(latest.events, controller.encounter)}".strip(), *offers)


def roll_for_the_missing(controller: GameController) -> None:
    queries, missing = controller.session.queries, Command("roll-initiative", None, ("missing",))
    if queries.may_roll_for_this_round:
        controller.order_table("roll-initiative")
    elif queries.refusal_of([missing]) and not queries.refusal_of([Command("roll-initiative", None)]):
        again = Offer("Roll everyone again", partial(controller.order_table, "roll-initiative"))
        controller.notify("Everyone has an initiative already.", again)
    else:
        controller.do(missing)


def waiting_groups(controller: GameController) -> dict[str, list[Token]]:
    """Give the groups on the referee's map that are not yet wholly in a fight."""
    encounter = controller.encounter
    return {
        name: members
        for name, members in controller.session.queries.groups().items()
        if any(t.board == encounter.shown and (t.hidden or not (t.fighting and encounter.fight)) for t in members)
    }


def bring_in(controller: GameController, name: str) -> None:
    before, members = controller.session.history.latest, controller.session.queries.groups().get(name, [])
    was_on = controller.encounter.fight
    controller.do([*([] if was_on else [_BLANK_INITIATIVE]), Command("bring-in", None, (Text(name),))])
    who = listed(token.name for token in members) if len(members) <= 8 else counted(len(members), "creature")
    _add_to_notice(controller, before, f"Brought in: {who}." if was_on else "")


def put_in_group(controller: GameController, tokens: Sequence[int], name: str) -> bool:
    if not controller.order_tokens(tokens, "set", "group", Text(name)):
        return False
    encounter = controller.encounter
    members = [encounter.by_id[token] for token in tokens]
    waiting = [Command("leave", token.id) for token in members if encounter.fight and token.fighting]
    waiting[:0] = [Command("hide", token.id) for token in members if not token.hidden]
    offers = [Offer("Hide them until then", partial(controller.do, waiting))] if waiting else []
    controller.notify(f"Press Bring in, over the turn order, when “{shorten(name, 40)}” is to join a fight.", *offers)
    return True


def ask_for_a_new_group(controller: GameController, view: MapView) -> None:
    tokens = controller.selection
    title = title_about(controller.selected, "A name for the group, which the players are not told")
    prompt = Prompt(view, title, "crypt ambush", lambda typed: put_in_group(controller, tokens, typed.strip()))
    prompt.open_at(view.on_screen(controller.selected[0].point))
