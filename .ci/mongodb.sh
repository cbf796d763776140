#!/bin/sh
# Installs MongoDB from conda-forge under .tools/, where the tests look for it. Safe to repeat.
set -eu
prefix="$(cd "$(dirname "$0")/.." && pwd)/.tools/mongodb"
if ! "$prefix/bin/mongod" --version >/dev/null 2>&1; then
    command -v micromamba >/dev/null || { echo "需要 micromamba；也可以自己安装 mongod 并放进 PATH" >&2; exit 1; }
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge mongodb
fi
"$prefix/bin/mongod" --version | head -n 1
