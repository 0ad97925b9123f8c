#!/usr/bin/env bash
# Installs the Python package into a fresh environment outside the checkout, from a wheel and then from a git URL,
# and runs pytest, ruff, mypy and clang-tidy. It tests the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Both builds happen in folders just below this one. So ccache sees the same relative paths in both, and in the
# checkout's own build/, and compiles the library once.
export TMPDIR=$work CCACHE_BASEDIR=$work CXX=c++ CMAKE_ARGS=-DCMAKE_COMPILE_WARNING_AS_ERROR=ON
export PIP_DISABLE_PIP_VERSION_CHECK=1
git init --quiet --bare --initial-branch=main origin.git
git -C origin.git fetch --quiet --update-shallow "$root" HEAD:main
git clone --quiet "file://$work/origin.git" clone

python3 -m venv env
PATH=$work/env/bin:$PATH
python -c 'import tomllib, sys; print(*tomllib.load(sys.stdin.buffer)["build-system"]["requires"], sep="\n")' \
  < clone/pyproject.toml > requirements.txt
pip install --quiet --requirement requirements.txt

pip wheel --quiet --no-build-isolation --no-deps --wheel-dir wheels ./clone
wheels=(wheels/quadrille-*.whl)
pip install --quiet "${wheels[0]}[test]"
pytest --quiet clone/tests/python
readelf --dynamic env/lib/*/site-packages/quadrille/_core*.so | grep 'NEEDED.*libClp'  # So a wheel cannot lose it in silence.

pip uninstall --quiet --yes quadrille
pip install --quiet "git+file://$work/origin.git"  # In isolation, as pip builds by default.
pytest --quiet clone/tests/python/test_docs.py
mypy --strict -c 'import quadrille; solution: str | None = quadrille.solve("").solution'

cd clone
ruff check
ruff format --check
mypy
printf '%s\n' src/python/*.cpp | xargs -P "$(nproc)" -I FILE clang-tidy-22 --quiet FILE -- -std=c++20 -I"$PWD"/{include,src} \
  -isystem "$(python -m nanobind --include_dir)" -isystem "$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
