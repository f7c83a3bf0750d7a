#!/usr/bin/env bash
# Remakes src/page/recogniser.safetensors, on Debian 12 with micromamba. Arguments go to the trainer.
set -euo pipefail
cd "$(dirname "$0")"

packages=(
    fonts-3270 fonts-agave fonts-anonymous-pro fonts-cmu fonts-courier-prime fonts-dejavu-core
    fonts-fantasque-sans fonts-firacode fonts-freefont-ttf fonts-gnutypewriter fonts-go fonts-hack
    fonts-hermit fonts-inconsolata fonts-jetbrains-mono fonts-league-mono fonts-league-spartan
    fonts-liberation2 fonts-lmodern fonts-mononoki fonts-noto-mono fonts-ocr-a fonts-ocr-b
    fonts-roboto-slab fonts-terminus fonts-texgyre fonts-tlwg-typist-ttf fonts-tlwg-typo-ttf
    fonts-urw-base35 xfonts-base wamerican
)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${packages[@]}"
fi

environment=$PWD/../target/training
if [ ! -d "$environment" ]; then
    micromamba create --yes --quiet --prefix "$environment" --channel conda-forge \
        python=3.12 pytorch-cpu=2.13.0 numpy=2.5.4 pillow=12.3.0 pip
fi
"$environment/bin/python" -m pip install --quiet --requirement requirements.txt

# Giving freed memory back to the system after every step would only cost time.
export MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 OMP_NUM_THREADS=1
exec "$environment/bin/python" -m recogniser.train "$@"
