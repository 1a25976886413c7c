#!/bin/sh
# Installs the package outside the checkout, from a built wheel and from a git URL, and runs it with no extra.
set -eu
repository=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist "$repository"
for source in dist/*.whl "git+file://$repository"; do
    venv/bin/pip install --quiet "$source"
    venv/bin/carnot-guard demo
    venv/bin/carnot-guard check "What is 47 + 28?" "75"
    venv/bin/pip uninstall --quiet --yes carnot-guard
done
