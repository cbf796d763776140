#!/bin/sh
# Rewrites the pinned files; needs uv. Pins stay as they are unless you pass --upgrade or -P NAME.
set -eu
cd "$(dirname "$0")/.."
pin() { uv pip compile --quiet --python-version 3.10 --no-annotate --custom-compile-command requirements/update.sh "$@"; }

pin pyproject.toml --extra dev --universal -o requirements/dev.txt "$@"
# The rest take the versions that the tests ran on.
pin pyproject.toml --python-platform linux -c requirements/dev.txt -o requirements/container.txt
for wanted in requirements/*.in; do
    pin "$wanted" --python-platform x86_64-manylinux2014 --only-binary :all: -c requirements/dev.txt -o "${wanted%.in}.txt"
done
