"""Dressing the application in the theme."""

from importlib.resources import files
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from hexstride_gui import theme


def dress(app: QApplication) -> None:
    if app.styleSheet():
        return
    assets = files("hexstride_assets")
    app.setApplicationName("Hexstride")
    app.setWindowIcon(QIcon(QPixmap.fromImage(QImage.fromData((assets / "icon.svg").read_bytes()))))
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark)
    app.setFont(theme.font(13))
    palette, role = QPalette(theme.BUTTON, theme.PANEL), QPalette.ColorRole
    for roles, ink in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.TEXT),
        ((role.Base, role.ToolTipBase), theme.WINDOW),
        ((role.AlternateBase,), theme.PANEL),
        ((role.Highlight, role.Link, role.Accent), theme.ACCENT),
        ((role.HighlightedText,), theme.ROUTE),
        ((role.PlaceholderText,), theme.MUTED),
    ):
        for each in roles:
            palette.setColor(each, ink)
    app.setPalette(palette)
    colours = {name: value.name() for name, value in vars(theme).items() if isinstance(value, QColor)}
    app.setStyleSheet(Template((assets / "theme.qss").read_text(encoding="utf-8")).substitute(colours))
