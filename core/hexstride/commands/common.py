"""The orders of play that every rule set has."""

from hexstride.commands import (
    boards,
    building,
    carrying,
    conditions,
    doors,
    fight,
    flight,
    fog,
    ground,
    groups,
    initiative,
    lights,
    marching,
    marks,
    moves,
    pictures,
    pins,
    reshaping,
    rulings,
    setup,
    shoves,
    stairs,
    timers,
    tokens,
    wounds,
    zones,
)
from hexstride.engine.orders import TableOrder, TokenOrder

_MODULES = (
    moves,
    doors,
    flight,
    carrying,
    shoves,
    stairs,
    marching,
    rulings,
    wounds,
    conditions,
    tokens,
    fog,
    lights,
    zones,
    marks,
    pins,
    fight,
    initiative,
    groups,
    timers,
    setup,
    building,
    ground,
    reshaping,
    boards,
    pictures,
)


def common_orders() -> list[TokenOrder | TableOrder]:
    return [order for module in _MODULES for order in module.ORDERS]
