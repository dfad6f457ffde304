"""What goes in the submenus whose items depend on the game or the settings. Each function fills one menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from hexstride.projection.card import card_of
from hexstride.projection.turn_order import side_title
from hexstride.session.rule_sets import RuleOption, name_in_force, options_of, rule_set_titles
from hexstride.values import Text
from hexstride_gui.canvas.view import MapView
from hexstride_gui.keyboard import native_keys
from hexstride_gui.window.actions import Actions
from hexstride_gui.window.appearance import SCROLLING, THEMES, Appearance
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.fight import taking_part
from hexstride_gui.window.files.controller import FileController
from hexstride_gui.window.files.examples import examples
from hexstride_gui.window.player_screen.controller import PlayerScreenController
from hexstride_gui.window.player_screen.display import OtherDisplay
from hexstride_gui.window.rules_controller import RulesController
from hexstride_gui.window.style import TEXT_SIZES
from hexstride_gui.window.tools.map_menu import MapMenuActions
from hexstride_gui.window.widgets.basic import plain_title
from hexstride_gui.window.widgets.dialogs import GRID_NAMES
from hexstride_gui.window.widgets.prompts import ask, ask_about_selected

_MOST_RULES_ROWS = 22  # More would spill into a second column on a small laptop.


def add_item(menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None) -> None:
    action = menu.addAction(plain_title(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())


def recent_files(controller: GameController, file_controller: FileController, menu: QMenu) -> None:
    for path in map(Path, controller.settings.recent):
        add_item(menu, f"{path.name}  ({path.parent})", partial(file_controller.open, path))


def example_games(file_controller: FileController, menu: QMenu) -> None:
    for name, title in examples().items():
        add_item(menu, title, partial(file_controller.open_example, name))


def groups(controller: GameController, view: MapView, menu: QMenu) -> None:
    if controller.selection:
        for name, members in controller.session.queries.groups().items():
            is_theirs = all(token in members for token in controller.selected)
            add_item(menu, name, partial(taking_part.put_in_group, controller, controller.selection, name), is_theirs)
        menu.addSeparator()
        add_item(menu, "A new group…", partial(taking_part.ask_for_a_new_group, controller, view))
        if any(token.group for token in controller.selected):
            add_item(menu, "In no group", partial(controller.order_selected, "set", "group"))


def waiting_groups(controller: GameController, menu: QMenu) -> None:
    for name, members in taking_part.waiting_groups(controller).items():
        add_item(menu, f"{name} ({len(members)})", partial(taking_part.bring_in, controller, name))


def lights(controller: GameController, menu: QMenu) -> None:
    if controller.selection:
        burning = {token.light.kind if token.light and token.light.on else None for token in controller.selected}
        for kind in controller.session.rules.data.lights:
            add_item(menu, side_title(kind), partial(controller.order_selected, "light", Text(kind)), burning == {kind})
        if None not in burning:
            menu.addSeparator()
            add_item(menu, "Put it out", partial(controller.order_selected, "light", "off"))
            add_item(menu, "Drop it, burning", partial(controller.order_selected, "drop-light"))


def sides(controller: GameController, view: MapView, menu: QMenu) -> None:
    if controller.selection:
        card = card_of(controller.encounter, controller.selection, controller.pictures)
        for side in card.sides:
            add_item(
                menu, side_title(side), partial(controller.order_selected, "set", "side", Text(side)), side == card.side
            )
        menu.addSeparator()
        add_item(
            menu, "A new side…", partial(ask_about_selected, controller, view, "set", "Side", "bandits", field="side")
        )


def screen_setup(
    controller: GameController, player_screen: PlayerScreenController, display: OtherDisplay, menu: QMenu
) -> None:
    setup = controller.settings.players
    for banner, text in (
        ("large", "Large banner, for a projector"),
        ("slim", "Slim, on both edges"),
        ("off", "No banner"),
    ):
        add_item(menu, text, partial(player_screen.set_up, banner=banner), banner == setup.banner)
    menu.addSeparator()
    for angle in (0, 90, 180, 270):
        add_item(
            menu,
            f"Turned by {angle}°" if angle else "Upright",
            partial(player_screen.set_up, turned=angle),
            angle == setup.turned,
        )
    menu.addSeparator()
    for screen in display.others():
        chosen = display.is_open and screen.name() == controller.settings.display
        add_item(menu, f"On {screen.name()}", partial(display.open_on, screen), chosen)


def themes(controller: GameController, appearance: Appearance, menu: QMenu) -> None:
    for name, title in THEMES.items():
        add_item(menu, title, partial(appearance.choose_theme, name), name == controller.settings.theme)


def ways_to_scroll(controller: GameController, appearance: Appearance, menu: QMenu) -> None:
    for way, title in SCROLLING.items():
        add_item(
            menu, native_keys(title), partial(appearance.choose_scrolling, way), way == controller.settings.scrolling
        )


def text_sizes(controller: GameController, appearance: Appearance, menu: QMenu) -> None:
    for size in filter(appearance.has_room_for, TEXT_SIZES):
        add_item(menu, f"{size}%", partial(appearance.choose_text_size, size), size == controller.settings.text_size)


def other_maps(controller: GameController, mapping: MapMenuActions, actions: Actions, menu: QMenu) -> None:
    encounter = controller.encounter
    for board in encounter.boards if controller.selection else ():
        if board.id != encounter.shown:
            add_item(menu, board.title, partial(mapping.send_selected, board.id))
    if controller.selection and menu.isEmpty():
        menu.addAction(actions["add-map"])


def grids(controller: GameController, menu: QMenu) -> None:
    now = controller.encounter.board.map.grid_kind
    for kind, name in GRID_NAMES.items():
        add_item(menu, name, partial(controller.order_table, "grid", kind), kind == now)


def rules(controller: GameController, view: MapView, rules_controller: RulesController, menu: QMenu) -> None:
    encounter = controller.encounter
    in_force = name_in_force(encounter)
    for name, title in rule_set_titles().items():
        add_item(menu, title, partial(rules_controller.switch, name), name == in_force)
    menu.addSeparator()
    add_item(menu, "Customise these rules…", rules_controller.customise)
    if encounter.house_rules or rules_controller.file.exists():
        add_item(menu, "Use house rules", rules_controller.toggle, bool(encounter.house_rules))
    options = options_of(encounter)
    if len(menu.actions()) + sum(len(option.choices) or 1 for option in options) > _MOST_RULES_ROWS:
        menu = menu.addMenu("Options")
    for option in options:
        menu.addSeparator()
        _option(controller, view, option, menu)


def _option(controller: GameController, view: MapView, option: RuleOption, menu: QMenu) -> None:
    now = option.value

    def choose(value: bool | Text) -> bool:
        return controller.order_table("option", option.key, value)

    if option.is_flag:
        add_item(menu, option.label, partial(choose, now != "true"), now == "true")
    elif not option.choices:
        add_item(
            menu, f"{option.label}: {now}…", partial(ask, view, option.label, now, lambda typed: choose(Text(typed)))
        )
    for choice in option.choices:
        add_item(menu, f"{option.label}: {choice}", partial(choose, Text(choice)), choice == now)
