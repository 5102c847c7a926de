#!/usr/bin/env bash
# build_root.sh FOLDER: builds the server and lays out the image's files under FOLDER.
set -euo pipefail
root=$1/root
cd "$(dirname "$0")/.."

cmake --preset release
cmake --build --preset release
cmake --install build/release --prefix "$root/usr" --component server --strip

ldd "$root"/usr/bin/* | grep -Eo '[[:space:]]/[^ ]+' | sort -u | xargs cp -L --parents -t "$root"
cp /usr/share/doc/libc6/copyright "$root/usr/share/doc/salvo/licences/glibc.txt"

# A new volume takes its owner from this folder.
mkdir -p "$1/volume/data"
