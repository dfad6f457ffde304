"""Actions that are only a price and a reminder, such as house rules add."""

from hexstride.model.journal import Charge
from hexstride.model.tokens import Token
from hexstride.ruleset.data import ActionData, RuleData
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def plain_actions(data: RuleData) -> list[TokenOrder]:
    return [_order(verb, action) for verb, action in ActionData.table(data.actions).items()]


def _order(verb: str, action: ActionData) -> TokenOrder:
    title = action.title(verb)

    def perform(play: Play, token: Token, words: Words) -> None:
        charge = Charge(title.lower(), words.price_override(action.price))
        words.end()
        foes = play.rules.provoked_by_acting(play.encounter, token) if action.provokes else []
        play.act(token, f"acts: {charge.what}", [charge], provokes=foes, notes=tuple(filter(None, [action.reminder])))

    return TokenOrder(
        verb,
        "[for N]",
        action.reminder,
        perform,
        players=True,
        label=title,
        price=lambda _encounter, _token: action.price,
        group=action.group,
        stand_in=action.stand_in,
    )
