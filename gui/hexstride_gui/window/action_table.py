"""The one table of actions, menu by menu. The menus, the buttons, the keys and the help page all come from it."""

from collections.abc import Callable
from functools import partial

from hexstride.frame.panels import Banner
from hexstride.geometry.grid import Point
from hexstride.lazy import lazy_imports
from hexstride.projection.card import SUMMONED_BY
from hexstride.projection.turn_order import banner_of
from hexstride_gui.canvas.view import MapView
from hexstride_gui.keyboard import native_keys
from hexstride_gui.window import light_actions, quick_actions, submenus
from hexstride_gui.window.actions import Action, Actions, Row, Submenu
from hexstride_gui.window.appearance import Appearance
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.export.snapshots import SnapshotExporter
from hexstride_gui.window.fight import taking_part, wounds
from hexstride_gui.window.files.controller import FileController
from hexstride_gui.window.files.recovery import RecoveryController
from hexstride_gui.window.input.arguments import ArgumentPrompter
from hexstride_gui.window.input.facing_handle import can_turn, turn_by_key
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.panels.side_panel import SidePanel
from hexstride_gui.window.player_screen.controller import PlayerScreenController
from hexstride_gui.window.player_screen.handouts import PICTURE_SHORTCUT
from hexstride_gui.window.player_screen.switch import RETURN_SHORTCUT, PlayerViewSwitch
from hexstride_gui.window.tools.manager import ToolManager
from hexstride_gui.window.tools.map_menu import MapMenuActions
from hexstride_gui.window.widgets.prompts import AddPrompt

with lazy_imports():
    from hexstride_gui.window.fight.condition_picker import ConditionPicker
    from hexstride_gui.window.fight.damage import ask_damage
    from hexstride_gui.window.library.dialog import keep_party, open_library, paste_roster, place_party

Run = Callable[[], object]


def _spot(view: MapView) -> Point:
    """Return the spot under the pointer, or the middle of the view if the pointer is elsewhere."""
    return view.on_map(view.pointer_or_middle())


def _setting(controller: GameController, key: str, label: str) -> Action:
    settings = controller.settings
    return Action(key, label, "", partial(settings.toggle, key), checked=lambda: getattr(settings, key))


def file_menu(
    controller: GameController, view: MapView, file_controller: FileController, recovery: RecoveryController, close: Run
) -> list[Row]:
    def paste() -> None:
        if not paste_roster(view.window(), controller, _spot(view)):
            file_controller.paste_picture()

    return [
        Action("new", "New map…", "Ctrl+N", file_controller.new_map),
        Action("open", "Open…", "Ctrl+O", file_controller.choose_and_open),
        Action("paste", "Paste a map’s picture or a stat block", "Ctrl+V", paste),
        Submenu("Open recent", partial(submenus.recent_files, controller, file_controller), "Nothing yet"),
        Submenu("Open an example", partial(submenus.example_games, file_controller)),
        None,
        Action("save", "Save", "Ctrl+S", file_controller.save),
        Action("save-as", "Save as…", "Ctrl+Shift+S", file_controller.save_as),
        Action("restore", "Restore points…", "", recovery.choose_point),
        None,
        Action("quit", "Quit", "Ctrl+Q", close),
    ]


def edit_menu(controller: GameController, view: MapView, type_an_order: Run) -> list[Row]:
    def history_action(verb: str, shortcut: str, run: Run, title: Callable[[], str | None]) -> Action:
        def name() -> str:
            return f"{verb.capitalize()}: {title()}" if title() else verb.capitalize()

        return Action(verb, name, shortcut, run, title, icon=verb, short=verb.capitalize())

    return [
        history_action("undo", "Ctrl+Z", controller.undo, lambda: controller.session.to_undo),
        history_action("redo", "Ctrl+Shift+Z Ctrl+Y", controller.redo, lambda: controller.session.to_redo),
        None,
        Action("all", "Select all", "Ctrl+A", lambda: controller.select(controller.encounter.by_id)),
        Action("following", "Select the next token", ".", partial(quick_actions.select_next, controller, 1)),
        Action("previous", "Select the previous token", ",", partial(quick_actions.select_next, controller, -1)),
        Action("order", "Type an order", "/", type_an_order),
        None,
        Action("rename", "Give it a title…", "", partial(quick_actions.rename_encounter, controller, view)),
    ]


def token_menu(
    controller: GameController,
    view: MapView,
    file_controller: FileController,
    mapping: MapMenuActions,
    actions: Actions,
    *,
    edit: Run,
    find_an_action: Run,
    show_menu: Run,
) -> list[Row]:
    def selected() -> bool:
        return bool(controller.selection)

    def fighting() -> bool:
        return controller.encounter.fight

    return [
        Action(
            "add",
            "Add creatures…",
            "N",
            lambda: AddPrompt(controller, view, view.pointer_or_middle()),
            icon="account-plus-outline",
            short="Add",
        ),
        Action("library", "Creature library…", "Ctrl+L", lambda: open_library(view.window(), controller, _spot(view))),
        Action("keep", "Keep this party for later", "", partial(keep_party, controller)),
        Action("party", "Put down the kept party", "", lambda: place_party(controller, _spot(view))),
        None,
        Action("edit", "Edit", "F2", edit, lambda: len(controller.selection) == 1),
        Action("act", "Find an action", "G", find_an_action, selected),
        Action("menu", "Its menu", "Shift+F10 Menu", show_menu, selected),
        Action("wound", "Wound or heal…", "", partial(wounds.ask_wounds, controller, view, ""), selected),
        Action(
            "damage",
            "Damage: full, half or none…",
            "",
            lambda: ask_damage(controller, view, controller.selection),
            selected,
        ),
        Action("temporary", "Temporary hit points…", "", partial(wounds.ask_temporary, controller, view), selected),
        Action("condition", "Condition…", "Ctrl+I", partial(ConditionPicker, controller, view), selected),
        Submenu("Group", partial(submenus.groups, controller, view)),
        Submenu("Light", partial(submenus.lights, controller)),
        light_actions.see_as_action(controller),
        Submenu("Side", partial(submenus.sides, controller, view)),
        Action("portrait", "Choose a picture…", "", file_controller.choose_portrait, selected),
        Submenu("Send to", partial(submenus.other_maps, controller, mapping, actions)),
        None,
        Action(
            "rise",
            "Rise",
            "R",
            partial(quick_actions.fly, controller, "rise"),
            partial(quick_actions.can_fly, controller),
        ),
        Action(
            "descend",
            "Descend",
            "F",
            partial(quick_actions.fly, controller, "descend"),
            partial(quick_actions.can_fly, controller),
        ),
        Action(
            "restart",
            "Restart this token’s turn",
            "Ctrl+R",
            partial(controller.order_selected, "restart"),
            lambda: selected() and fighting(),
        ),
        Action(
            "join",
            lambda: "Leave the fight" if all(t.fighting for t in controller.selected) else "Join the fight",
            "",
            partial(quick_actions.toggle_fighting, controller),
            lambda: selected() and fighting(),
        ),
        None,
        Action(
            "hide",
            lambda: (
                "Show to the players"
                if selected() and all(t.hidden for t in controller.selected)
                else "Hide from the players"
            ),
            "H",
            partial(quick_actions.toggle_hidden, controller),
            selected,
        ),
        Action("duplicate", "Duplicate", "Ctrl+D", partial(controller.order_selected, "duplicate"), selected),
        Action("remove", "Remove", "Del", partial(controller.order_selected, "remove"), selected),
    ]


def move_menu(move_controller: MoveController) -> list[Row]:
    def latch(manner: str) -> None:
        move_controller.set_modes(latched=None if move_controller.latched == manner else manner)

    return [
        Action(
            "cheapest",
            "Take the cheapest route, not the safest (Tab in a drag)",
            "",
            lambda: move_controller.set_modes(cheapest=not move_controller.cheapest),
            checked=lambda: move_controller.cheapest,
            icon="run-fast",
            short="Cheapest",
        ),
        Action(
            "single-file",
            "March in single file, not in formation (Tab in a drag)",
            "",
            lambda: move_controller.set_modes(single_file=not move_controller.single_file),
            checked=lambda: move_controller.single_file,
        ),
        Action(
            "shift",
            "Shift: one careful step (hold Shift)",
            "",
            partial(latch, "shift"),
            lambda: move_controller.can_shift,
            lambda: move_controller.manner == "shift",
            "shoe-print",
            "Shift",
        ),
        Action(
            "place",
            native_keys("Place freely (hold Ctrl)"),
            "",
            partial(latch, "place"),
            checked=lambda: move_controller.manner == "place",
            icon="map-marker-outline",
            short="Place",
        ),
        *(
            Action(
                f"turn-{way}",
                f"Turn {way}, under rules with facing",
                key,
                partial(turn_by_key, move_controller, sides),
                partial(can_turn, move_controller),
            )
            for way, key, sides in (("left", "[", -1), ("right", "]", 1))
        ),
    ]


def fight_menu(
    move_controller: MoveController, rules: Submenu, panel: SidePanel, *, end_turn: Run, type_initiative: Run
) -> list[Row]:
    controller = move_controller.controller

    def fighting() -> bool:
        return controller.encounter.fight

    def banner() -> Banner:
        return banner_of(controller.encounter, {})

    return [
        Action(
            "fight",
            lambda: banner().fight,
            "Ctrl+F",
            partial(taking_part.start_or_end_fight, controller),
            icon="sword-cross",
        ),
        Action("next", lambda: banner().ending, "T Ctrl+E", end_turn, fighting, icon="skip-next"),
        Action("round", "End the round", "Shift+T", partial(controller.order_table, "round"), fighting),
        Action(
            "roll",
            "Roll initiative for those who have none",
            "",
            partial(taking_part.roll_for_the_missing, controller),
            lambda: fighting() and not controller.session.queries.has_phases,
            icon="dice-d20-outline",
            short="Roll",
        ),
        Action(
            "roll-again",
            "Roll everyone’s initiative again",
            "",
            partial(controller.order_table, "roll-initiative"),
            lambda: fighting() and not controller.session.queries.has_phases,
        ),
        Action(
            "initiative",
            "Type in initiative…",
            "",
            type_initiative,
            lambda: fighting() and not controller.session.queries.has_phases,
        ),
        Action(
            "summoned",
            "Give it a turn after its summoner…",
            "",
            lambda: ArgumentPrompter(move_controller).press(SUMMONED_BY),
            lambda: fighting() and controller.selection and not controller.session.queries.has_phases,
        ),
        Submenu("Bring in", partial(submenus.waiting_groups, controller), "No group is waiting: see Token > Group"),
        Action("dice", "Roll dice…", "", partial(wounds.ask_dice, controller, move_controller.view)),
        None,
        Action(
            "danger",
            "Danger: where foes could strike next turn",
            "X",
            lambda: move_controller.set_modes(danger=not move_controller.danger),
            fighting,
            lambda: move_controller.danger,
            "skull-outline",
            "Danger",
        ),
        Action(
            "clock",
            "Clock and timers",
            "Ctrl+K",
            partial(panel.toggle, panel.clock),
        ),
        _setting(controller, "pause", "Pause a move where it provokes"),
        _setting(controller, "real_dice", "Type in real dice"),
        None,
        rules,
    ]


def map_menu(
    controller: GameController, tools: ToolManager, mapping: MapMenuActions, file_controller: FileController
) -> list[Row]:
    return [
        Action(
            "select",
            "Select and move tokens (Esc)",
            "",
            partial(tools.take, None),
            checked=lambda: tools.tool is None,
            icon="cursor-default-outline",
            short="Select",
        ),
        Action(
            "draw",
            "Drawing tools",
            "",
            partial(tools.toggle_kit, "draw"),
            checked=lambda: tools.kit == "draw",
            icon="wall",
            short="Draw",
        ),
        *(
            # The first nine have a digit. The tenth cannot, since 0 fits the map.
            Action(
                f"draw-{tool}",
                tool.capitalize(),
                str(key) if key < 10 else "",
                partial(tools.take, tool),
                within="Draw with",
            )
            for key, tool in enumerate(tools.names_in("draw"), 1)
        ),
        Action("solid", "Fill it all with rock, to carve from", "", partial(controller.order_table, "rock", "all")),
        Action("check", "Check the map, from the selected token", "", mapping.check, lambda: controller.selection),
        None,
        light_actions.darkness_action(controller),
        Action(
            "light",
            "Lights",
            "Shift+L",
            partial(tools.toggle_kit, "light"),
            checked=lambda: tools.kit == "light",
            icon="torch",
            short="Light",
        ),
        Action(
            "zone",
            "Lay a zone: a web, fog, an aura, a fireball…",
            "Shift+B",
            tools.pick_a_zone,
            checked=lambda: tools.kit == "zone",
            icon="auto-fix",
            short="Zone",
        ),
        None,
        Submenu("Grid", partial(submenus.grids, controller)),
        Action("resize", "Resize…", "", mapping.resize),
        Action("scale", "Scale…", "", mapping.rescale),
        Action("backdrop", "Choose its picture…", "", file_controller.choose_backdrop),
        None,
        Action("add-map", "Add a map from a file…", "", file_controller.add_map),
        Action("add-blank", "Add a blank map…", "", file_controller.add_blank_map),
        Action(
            "share",
            "Put this map on the table, for the players",
            "",
            partial(controller.order_table, "map", "share"),
            lambda: controller.encounter.shown != controller.encounter.on_table,
        ),
        Action("rename-map", "Rename this map…", "", mapping.rename, lambda: controller.encounter.boards[1:]),
        Action(
            "remove-map",
            "Remove this map",
            "",
            partial(controller.order_table, "map", "remove"),
            lambda: controller.encounter.boards[1:],
        ),
    ]


def players_menu(
    controller: GameController,
    view: MapView,
    tools: ToolManager,
    player_screen: PlayerScreenController,
    switch: PlayerViewSwitch,
) -> list[Row]:
    settings = controller.settings

    def setup(key: str, label: str) -> Action:
        def on() -> bool:
            return bool(getattr(settings.players, key))

        return Action(key, label, "", lambda: player_screen.set_up(**{key: not on()}), checked=on)

    def withhold(what: str, label: str) -> Action:
        def on() -> bool:
            return what in controller.encounter.withheld

        return Action(what, label, "", lambda: controller.order_table("withhold", what, not on()), checked=on)

    return [
        Action(
            "players",
            "Players’ window, on the other display",
            "F5",
            switch.toggle_window,
            checked=lambda: switch.display.is_open,
            icon="monitor",
            short="Players",
        ),
        Action(
            "turn-round",
            f"Players’ view in this window ({RETURN_SHORTCUT} to return)",
            "F6",
            partial(switch.show_in_this_window, True),
        ),
        None,
        Action(
            "blank",
            "Blank their screen",
            "B",
            partial(player_screen.toggle, "blank"),
            checked=lambda: player_screen.blank,
        ),
        Action(
            "freeze",
            "Freeze their screen while I prepare",
            "O",
            player_screen.toggle_frozen,
            checked=lambda: player_screen.frozen,
        ),
        Action(
            "lock",
            "Lock their input",
            "U",
            partial(player_screen.toggle, "locked"),
            checked=lambda: player_screen.locked,
        ),
        None,
        Action("show-picture", switch.handouts.label, PICTURE_SHORTCUT, switch.handouts.toggle),
        Action("handout", "Show them a handout from a file…", f"Shift+{PICTURE_SHORTCUT}", switch.handouts.choose_file),
        None,
        Action(
            "auto-frame",
            "Keep the fight, or the party, in their view",
            "Ctrl+Shift+Y",
            player_screen.toggle_auto_frame,
            lambda: not settings.players.true_scale,
            lambda: player_screen.on_other_display.camera.is_automatic,
        ),
        Action("send", "Send them my view", "Y", player_screen.send_my_view),
        Action("frame", "Frame their view", "Shift+Y", partial(tools.take, "frame")),
        Action("whole", "Fit their view to all that they know", "", partial(player_screen.frame, None)),
        setup("follow", "Follow the party’s turn"),
        setup("zoom_locked", "Lock their zoom"),
        Action(
            "inches",
            "True scale: a cell is an inch…",
            "",
            switch.true_scale,
            lambda: switch.display.is_open,
            lambda: settings.players.true_scale,
        ),
        setup("miniatures", "Real miniatures: leave the party undrawn"),
        Submenu("Their screen", partial(submenus.screen_setup, controller, player_screen, switch.display)),
        None,
        light_actions.own_view_action(controller),
        withhold("points", "Withhold foes’ points"),
        withhold("threats", "Withhold foes’ threatened areas"),
        withhold("wounds", "Withhold which foes are bloodied"),
        _setting(controller, "numbers_as_met", "Number creatures as they are met"),
        None,
        Action(
            "fog",
            "Fog",
            "Shift+F",
            partial(tools.toggle_kit, "fog"),
            checked=lambda: tools.kit == "fog",
            icon="weather-fog",
            short="Fog",
        ),
        Action(
            "marks",
            "Ruler, pen, labels and templates",
            "M",
            partial(tools.toggle_kit, "marks"),
            checked=lambda: tools.kit == "marks",
            icon="pencil-ruler",
            short="Marks",
        ),
        Action("ping", "Ping the spot under the pointer", "Shift+M", lambda: player_screen.ping(_spot(view))),
    ]


def post_menu(controller: GameController, exporter: SnapshotExporter, paste_replies: Run) -> list[Row]:
    return [
        Action(
            "snapshot",
            "Snapshot, to a file and the clipboard",
            "P",
            exporter.quick_snapshot,
            icon="camera-outline",
            short="Snapshot",
        ),
        Action("copy", "Copy a snapshot", "Ctrl+Shift+C", exporter.copy_snapshot),
        Action("text", "Copy the turn as text", "Ctrl+Shift+T", exporter.copy_text),
        Action("snapshot-as", "Save a snapshot as…", "Shift+P", partial(exporter.snapshot_as, "players")),
        Action("secrets", "Save a snapshot with secrets…", "", partial(exporter.snapshot_as, "referee")),
        None,
        _setting(controller, "crop", "Crop to the action"),
        _setting(controller, "since_last", "Cover everything since the last snapshot"),
        _setting(controller, "with_reach", "Show the selected token’s reach and prices"),
        _setting(controller, "for_phones", "Lay it out for phones"),
        _setting(controller, "every_turn", "Save one at the end of every turn"),
        None,
        Action("replies", "Paste the players’ replies…", "Ctrl+Shift+V", paste_replies),
        Action("report", "Write a report of every turn…", "", partial(exporter.report, "players")),
        Action("full-report", "Write a report with secrets…", "", partial(exporter.report, "referee")),
    ]


def view_menu(move_controller: MoveController, panel: SidePanel, appearance: Appearance) -> list[Row]:
    controller, view, settings = move_controller.controller, move_controller.view, move_controller.controller.settings
    return [
        Action("in", "Zoom in", "Ctrl++ Ctrl+= PgUp", partial(view.zoom, 1.25), icon="plus"),
        Action("out", "Zoom out", "Ctrl+- PgDown", partial(view.zoom, 0.8), icon="minus"),
        Action("fit", "Fit the map to the window", "0 Ctrl+0", view.fit, icon="fit-to-screen-outline"),
        None,
        Action(
            "prices",
            "Show the price in every cell",
            "V",
            lambda: move_controller.set_modes(prices=not move_controller.prices),
            checked=lambda: move_controller.prices,
        ),
        Action(
            "metres",
            "Show distances in metres",
            "",
            lambda: controller.order_table("units", "feet" if controller.encounter.metric else "metres"),
            checked=lambda: controller.encounter.metric,
        ),
        Action(
            "panels",
            "The rule set’s panels",
            "F4",
            partial(panel.toggle, panel.own),
            lambda: panel.own.panels,
        ),
        Action(
            "walls", "Trace the walls on a picture", "", view.toggle_traced_walls, checked=lambda: view.traces_walls
        ),
        None,
        Submenu("Theme", partial(submenus.themes, controller, appearance)),
        Submenu("Scrolling", partial(submenus.ways_to_scroll, controller, appearance)),
        Submenu("Text size", partial(submenus.text_sizes, controller, appearance)),
        Action(
            "animated",
            "Animate moves and pings",
            "",
            appearance.toggle_animation,
            checked=lambda: settings.animated,
        ),
    ]


def help_menu(find_a_command: Run, show_help: Run) -> list[Row]:
    return [
        Action("find", "Find a command…", "Ctrl+P Ctrl+Shift+P", find_a_command, icon="magnify"),
        Action("help", "Keys and orders", "F1 ?", show_help),
    ]
