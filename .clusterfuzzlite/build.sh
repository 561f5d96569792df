#!/usr/bin/env bash
# Builds every fuzz target into $OUT, each with its options and an archive of seeds from the corpus.
set -euo pipefail
out=$(realpath "${OUT:?OUT must name the output folder}")
# The image runs a copy of this script, with the checkout as the working folder.
[[ -d fuzz ]] || cd "$(dirname "$0")/.."

sanitizer=address
if [[ $(rustc -V) != *nightly* ]]; then
  echo "This is no nightly toolchain, so the targets get no sanitizer." >&2
  sanitizer=none
fi
# -O alone would turn overflow checks off; -a keeps them on.
cargo fuzz build -O -a --no-trace-compares --sanitizer "$sanitizer" --codegen-units 16

platform=$(rustc -vV | sed -n 's/^host: //p')
for target in $(cargo fuzz list); do
  cp "fuzz/target/$platform/release/$target" "$out/"
  cp fuzz/libfuzzer.options "$out/$target.options"
  seeds=$(mktemp -d)
  ci/seeds "$target" "$seeds"
  rm -f "$out/${target}_seed_corpus.zip"
  zip -qj "$out/${target}_seed_corpus.zip" "$seeds"/*
  rm -r "$seeds"
done
