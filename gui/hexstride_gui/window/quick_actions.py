"""Things that one key or button does, where the order to give depends on how matters stand."""

from hexstride.model.journal import Command
from hexstride.model.tokens import FLY
from hexstride.values import Text
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.widgets.prompts import ask


def rename_encounter(controller: GameController, view: MapView) -> None:
    def enter(typed: str) -> bool:
        return controller.order_table("title", *([Text(typed)] if typed.strip() else []))

    ask(view, "A title, which the players see. Leave it empty to show them none", controller.encounter.name, enter)


def toggle_hidden(controller: GameController) -> None:
    controller.order_selected("show" if all(token.hidden for token in controller.selected) else "hide")


def toggle_fighting(controller: GameController) -> None:
    controller.order_selected("leave" if all(token.fighting for token in controller.selected) else "join")


def can_fly(controller: GameController) -> bool:
    return bool(controller.selection) and all(
        FLY in controller.encounter.bearer(token).speeds for token in controller.selected
    )


def fly(controller: GameController, verb: str) -> None:
    """Have the selected tokens rise or descend. One that is on foot starts to fly first."""
    commands = []
    for flier in {bearer.id: bearer for bearer in map(controller.encounter.bearer, controller.selected)}.values():
        if flier.mode != FLY:
            commands.append(Command("mode", flier.id, (FLY,)))
        commands.append(Command(verb, flier.id))
    controller.do(commands)


def select_next(controller: GameController, step: int) -> None:
    """Select the next or the previous living token. Those whose turn it is come first."""
    ring = [token.id for token in controller.session.queries.living_tokens()]
    if ring:
        now = controller.selection[0] if controller.selection else None
        controller.select([ring[(ring.index(now) + step) % len(ring) if now in ring else 0]])
        controller.turn_passed.emit()


def offer_of_hexes(controller: GameController) -> Offer:
    return Offer("Lay hexes over it", lambda: controller.order_table("grid", "hex-pointy"))
