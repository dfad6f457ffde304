"""Dropping prone and standing up, which rule sets price differently."""

from collections.abc import Callable
from fractions import Fraction

from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.tokens import Token
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def drop_prone(price: Fraction) -> TokenOrder:
    def perform(play: Play, token: Token, words: Words) -> None:
        words.end()
        if token.has("prone"):
            raise Refusal("not-allowed", f"{token.name} is prone already.")
        token = play.act(token, "drops prone", [Charge("dropping prone", price)])
        play.change(token, conditions=token.with_condition("prone"))

    return TokenOrder("drop-prone", "", "Lie down.", perform, True, "Drop prone", lambda _encounter, _token: price)


def stand(price: Callable[[Encounter, Token], Fraction], *, provokes: bool) -> TokenOrder:
    def perform(play: Play, token: Token, words: Words) -> None:
        words.end()
        play.require_able(token)
        if not token.prone:
            raise Refusal("not-allowed", f"{token.name} is not prone.")
        foes = play.rules.provoked_by_acting(play.encounter, token) if provokes else []
        token = play.act(token, "stands up", [Charge("standing up", price(play.encounter, token))], provokes=foes)
        play.change(token, conditions=token.without_condition("prone"))

    help = "Get up from prone." + (" It provokes." if provokes else "")
    return TokenOrder("stand", "", help, perform, True, "Stand up", price)
