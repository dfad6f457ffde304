#!/bin/sh
# Puts Hexstride in this user's menu, and lets it open .hexstride files. The app stays in this folder.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/hexstride.desktop
icon=$data/icons/hicolor/scalable/apps/hexstride.svg
type=$data/mime/packages/hexstride.xml

case "$*" in
"")
    case $here in *%*)
        echo "hexstride: a menu cannot start a program whose path has a % in it. Move or rename $here." >&2
        exit 2
    esac
    mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
    cp "$here/share/hexstride.svg" "$icon"
    cp "$here/share/hexstride.xml" "$type"
    # A desktop entry is unescaped twice: as a value, and then as a command.
    program=$(printf '%s\n' "$here/hexstride" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g')
    { grep -v '^Exec=' "$here/share/hexstride.desktop" && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    outcome="Hexstride is in your menu, and opens .hexstride files. If you move this folder, run this again."
    ;;
--remove)
    rm -f "$entry" "$icon" "$type"
    outcome="Hexstride is out of your menu. Delete this folder to remove the app itself."
    ;;
*)
    echo "usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac

if [ -d "$data/mime/packages" ] && command -v update-mime-database >/dev/null; then
    update-mime-database "$data/mime"
fi
if [ -d "$data/applications" ] && command -v update-desktop-database >/dev/null; then
    update-desktop-database "$data/applications"
fi
echo "$outcome"
