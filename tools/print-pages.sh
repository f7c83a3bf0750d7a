#!/usr/bin/env bash
# Prints the README's page and those of the tests again. It needs what train.sh installs, and
# ImageMagick with JPEG 2000.
set -euo pipefail
cd "$(dirname "$0")"

list() { cargo run --quiet --release -- convert "$1" - "${@:2}" 2>/dev/null; }
page() { ../target/training/bin/python -m recogniser.print_page "$@"; }
pages=../tests/pages
harbour() { list "$pages/harbour.bas" "$@"; }

list ../programs/nim.bas --checksums --width 42 |
    page ../programs/nim-page.jpg --seed 3 --columns 3 --cap 13 --title "Nim by Candlelight"
harbour --checksums --width 40 | page "$pages/wheel.jpg" --seed 3 --title "Harbour Lights"
harbour --checksums old-proofreader --width 40 | page "$pages/two-columns.jpg" --seed 7 --columns 2 --cap 12
harbour --checksums ahoy3 --style ahoy --width 40 | page "$pages/pen.jpg" --print pen --seed 2
harbour --checksums 64er3 --style 64er --width 40 | page "$pages/small-pins.jpg" --print pins --seed 4 --cap 9
harbour --style plain | page "$pages/commodore.jpg" --print commodore --seed 2 --cap 20
harbour | page "$pages/typeset.jpg" --print set --seed 1 --cap 16
harbour --style petcat | page "$pages/lower-case.jpg" --seed 5

convert "$pages/wheel.jpg" -colorspace gray -quality 32 "$pages/wheel.jp2"
convert "$pages/wheel.jpg" -colorspace gray -resize 200% -threshold 62% -compress Group4 \
    -define tiff:rows-per-strip=10000 "$pages/wheel-fax.tif"
convert "$pages/wheel.jpg" -quality 50 "$pages/wheel.webp"
