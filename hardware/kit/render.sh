#!/bin/bash
# Makes the kit's pictures afresh. Needs OpenSCAD, and xvfb-run where there is no screen.
set -euo pipefail
cd "$(dirname "$0")"

../../.venv/bin/python wiring.py >wiring.svg

screen=()
[[ -n ${DISPLAY:-} ]] || screen=(xvfb-run --auto-servernum)
for model in stand wooden; do
    "${screen[@]}" openscad --camera=75,0,105,62,0,338,1120 --imgsize=1600,1440 \
        --colorscheme=Tomorrow -o "$model.png" "$model.scad"
    # Halving smooths the edges, and a palette keeps the file small.
    ../../.venv/bin/python -c "from PIL import Image
Image.open('$model.png').convert('RGB').reduce(2).quantize(128).save('$model.png', optimize=True)"
done
