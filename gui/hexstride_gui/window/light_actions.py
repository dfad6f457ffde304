"""What the menus do about light and sight."""

from functools import partial

from hexstride.model.journal import Command
from hexstride_gui.window.actions import Action
from hexstride_gui.window.controller import GameController, Offer


def set_ambient(controller: GameController, level: str) -> None:
    """Darkness hides nothing from the players without fog, so a map that has none gets vision fog with it."""
    commands = [Command("ambient", None, (level,))]
    if level == "dark" and controller.encounter.board.fog.kind == "off":
        commands.append(Command("fog", None, ("vision",)))
    controller.do(commands)


def offer_of_darkness(controller: GameController) -> list[Offer]:
    """Make this offer for a map that is still lit, though it has lights of its own or another map is dark."""
    board, boards = controller.encounter.board, controller.encounter.boards
    is_likely = board.ambient == "bright" and (board.lamps or any(other.ambient == "dark" for other in boards))
    return [Offer("Make it dark", partial(set_ambient, controller, "dark"))] if is_likely else []


def darkness_action(controller: GameController) -> Action:
    def is_dark() -> bool:
        return controller.encounter.board.ambient == "dark"

    return Action(
        "dark", "Make it dark", "", lambda: set_ambient(controller, "bright" if is_dark() else "dark"), checked=is_dark
    )


def own_view_action(controller: GameController) -> Action:
    return Action(
        "own-view",
        "Show them only what the acting token sees",
        "",
        lambda: controller.order_table("own-view", not controller.encounter.own_view),
        lambda: controller.encounter.own_view or controller.encounter.board.fog.kind == "vision",
        lambda: controller.encounter.own_view,
    )


def see_as_action(controller: GameController) -> Action:
    def toggle() -> None:
        controller.sees_as_selected = not controller.sees_as_selected
        controller.changed.emit()
        if controller.sees_as_selected:
            controller.notify(
                "The map shows only what the selected token sees.", Offer("Show me everything", toggle), stays=True
            )
        else:
            controller.noticed.emit(None)

    return Action(
        "see-as",
        "See as this token",
        "Shift+V",
        toggle,
        lambda: controller.sees_as_selected or len(controller.selection) == 1,
        lambda: controller.sees_as_selected,
    )
