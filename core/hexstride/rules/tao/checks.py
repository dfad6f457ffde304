"""Ability and morale checks. How they are rolled is a stand-in."""

from hexstride.model.tokens import Token
from hexstride.rules.tao.values import Data
from hexstride.ruleset.play import Play


def passes(play: Play, data: Data, token: Token, ability: str, easier_by: int = 0) -> bool:
    score = (token.traits.get(ability) or data.ability) + easier_by
    return bool(play.roll(20, f"{ability} check, {score} or under", token) <= score)


def keeps_nerve(play: Play, data: Data, token: Token) -> bool:
    morale = token.traits.get("morale") or data.morale
    return bool(sum(play.roll(6, f"morale, {morale} or over on two dice", token) for _ in range(2)) >= morale)
