#!/bin/sh
# Puts Shelver in this user's application menu, and has .shelver files open with it.
# The program stays in this folder: run this again after moving it. --remove takes it all back.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/shelver.desktop
type=$data/mime/packages/shelver.xml
icon=$data/icons/hicolor/scalable/apps/shelver.svg

case ${1:-} in
"")
    case $here in *[\"\`\$\\%]*)
        echo "A menu entry cannot point into $here. Use a folder without \" \` \$ \\ or %." >&2
        exit 1
        ;;
    esac
    mkdir -p "${entry%/*}" "${type%/*}" "${icon%/*}"
    {
        grep -v '^Exec=' "$here/desktop/shelver.desktop"
        printf 'Exec="%s/shelver" %%f\n' "$here"
    } >"$entry"
    cp "$here/desktop/shelver.xml" "$type"
    cp "$here/desktop/shelver.svg" "$icon"
    outcome="Shelver is in the application menu."
    ;;
--remove)
    rm -f "$entry" "$type" "$icon"
    outcome="Shelver is no longer in the application menu."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

if command -v update-mime-database >/dev/null && [ -d "$data/mime" ]; then
    update-mime-database "$data/mime"
fi
if command -v update-desktop-database >/dev/null && [ -d "$data/applications" ]; then
    update-desktop-database "$data/applications"
fi
echo "$outcome"
