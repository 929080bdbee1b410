#!/bin/sh
# Rewrites pins.txt from pyproject.toml, with the newest versions that it allows. Needs uv.
set -eu
cd "$(dirname "$0")/.."
pins=$(uv export --quiet --upgrade --all-extras --no-hashes --no-emit-project --no-annotate --no-header)
rm uv.lock
printf '# Written by update_pins.sh, for every system and Python version.\n%s\n' "$pins" >packaging/pins.txt
