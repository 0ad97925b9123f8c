#!/usr/bin/env bash
# Uses the project from outside the checkout: through the .deb, a clone, find_package and FetchContent.
# It needs a finished build in build/, and it tests the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

solves_with() {
  local name=$1
  shift
  cmake -S user -B "$name" -G Ninja --log-level=WARNING "$@"
  cmake --build "$name" > /dev/null
  "$name/solve" | grep '^534678912[1-9]* unique$'
}
mkdir user
cp "$root/tests/package/CMakeLists.txt" "$root"/docs/examples/{solve,queens,rate_and_compare}.cpp user

cpack --config "$root/build/CPackConfig.cmake" -B "$work"
dpkg-deb --field quadrille_*.deb Depends | grep libboost-program-options
dpkg-deb --extract quadrille_*.deb deb
deb/usr/bin/quadrille compare --sample 5 deb/usr/share/quadrille/data/hard.txt | grep '^dlx'
man --warnings --local-file deb/usr/share/man/man1/quadrille.1* 2> warnings | grep -e '--candidates'
test ! -s warnings
bash -c 'source deb/usr/share/bash-completion/completions/quadrille
  COMP_WORDS=(quadrille solve --engine sl) COMP_CWORD=3; _quadrille; test "${COMPREPLY[*]}" = slice'
for holder in 'The Quadrille authors' 'Armin Biere' 'Niels Lohmann'; do grep "$holder" deb/usr/share/doc/quadrille/copyright; done

# The library asks its users for nothing but CaDiCaL and nauty.
unneeded=(-DCMAKE_DISABLE_FIND_PACKAGE_{fmt,nlohmann_json,pugixml,ICU,LibArchive}"=ON" --no-warn-unused-cli)
solves_with found -DCMAKE_PREFIX_PATH="$work/deb/usr" -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON "${unneeded[@]}"
# Linked in the usual way it has orbits, and without nauty it fails to link.
printf '%s\n' '#include <quadrille/engines.hpp>' \
  'int main() { return quadrille::find_engine("orbits").available ? 0 : 1; }' > orbits.cpp
link_by_hand() {
  c++ -std=c++20 -Ideb/usr/include orbits.cpp -Wl,--as-needed "$(find deb -name libquadrille.a)" -lcadical "$@"
}
link_by_hand -lnauty -o orbits
./orbits
if link_by_hand 2> unlinked; then exit 1; fi
grep -q Traces unlinked
solves_with tools -DCMAKE_PREFIX_PATH="$work/deb/usr" -DWITH_TOOLS=ON
tools/rate_and_compare "$root/tests/package/puzzles.csv" | tee rated | grep -x 'line 3: hard'
grep '^dlx: ' rated

git init --quiet --bare --initial-branch=main origin.git
git -C origin.git fetch --quiet --update-shallow "$root" HEAD:main
# No cache can serve this build, so it is the quickest kind.
solves_with fetched -DQUADRILLE_URL="file://$work/origin.git" "${unneeded[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_Nauty=ON \
  -DQUADRILLE_VECTORS=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
test -z "$(find fetched -type f \( -name quadrille -o -name '*_tests' -o -name quadrille_bench \))"

git clone --quiet "file://$work/origin.git" clone
# With the flags of CI's own build, so that a compiler cache can serve this one.
(cd clone && cmake --preset release --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=ON > /dev/null)
CCACHE_BASEDIR=$work/clone clone/scripts/demo | grep '^slice'
cmake --install clone/build --prefix installed > /dev/null
test -s installed/share/man/man1/quadrille.1
