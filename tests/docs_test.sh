#!/usr/bin/env bash
# Runs the commands that the README and the docs show, so that none goes stale.
# Usage: docs_test.sh console|sh BUILD-FOLDER
#
#   console   Lines that begin with "$ " run in an empty folder with a copy of data/, and must print the lines
#             below them. A line "..." stands for any output, and ends the comparison.
#   sh        Each block runs from the top of the checkout, and must succeed. These build things, so they are slow.
#             The README's two commands are left to the stages tests and package of .ci/run.
set -euo pipefail
kind=$1
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(cd "$2" && pwd):$PATH

blocks=0
for page in "$root"/README.md "$root"/docs/*.md "$root"/data/README.md; do
  folder=$work/$(basename "$(dirname "$page")")-$(basename "$page" .md)
  mkdir -p "$folder/blocks" "$folder/.parallel"
  touch "$folder/.parallel/will-cite"
  echo --jobs 2 > "$folder/.parallel/config"  # Otherwise it complains where there is no /sys, as in a chroot.
  cp -r "$root/data" "$folder"
  awk -v fence="\`\`\`$kind" -v to="$folder/blocks/" \
    '/^```/ { file = $0 == fence ? sprintf("%s%04d", to, NR) : ""; next } file { print > file }' "$page"
  for block in "$folder"/blocks/*; do
    [[ -f $block ]] || continue
    [[ $kind != sh ]] || ! grep -q '^scripts/test' "$block" || continue
    echo "$page:$((10#$(basename "$block")))"
    blocks=$((blocks + 1))
    if [[ $kind == sh ]]; then
      (cd "$root" && TMPDIR=$folder bash -e "$block") > "$work/output" 2>&1 || { cat "$work/output" && exit 1; }
      continue
    fi
    sed -n 's/^\$ //p' "$block" > "$work/commands"
    sed '/^\$ /d; /^\.\.\.$/,$d' "$block" > "$work/expected"
    (cd "$folder" && HOME=$folder bash -e "$work/commands") > "$work/output" 2>&1 || { cat "$work/output" && exit 1; }
    if grep -qx '\.\.\.' "$block"; then sed -i "$(($(wc -l < "$work/expected") + 1)),\$d" "$work/output"; fi
    diff "$work/expected" "$work/output"
  done
done
((blocks > 0))
