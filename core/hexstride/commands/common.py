"""The orders of play that every rule set has."""

from hexstride.commands import (
    art,
    boards,
    building,
    carrying,
    doors,
    fight,
    flight,
    fog,
    initiative,
    marching,
    marks,
    moves,
    reshaping,
    roster,
    rulings,
    setup,
    timers,
)
from hexstride.ruleset.interface import TableOrder, TokenOrder

_MODULES = (
    moves,
    doors,
    flight,
    carrying,
    marching,
    rulings,
    roster,
    fog,
    marks,
    fight,
    initiative,
    timers,
    setup,
    building,
    reshaping,
    boards,
    art,
)

COMMON_ORDERS: list[TokenOrder | TableOrder] = [order for module in _MODULES for order in module.ORDERS]
