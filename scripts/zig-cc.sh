#!/usr/bin/env bash
# A C compiler and linker for $ZIG_TARGET, such as x86_64-linux-gnu.2.28: Zig can link against a glibc that is older
# than the machine's. cargo-zigbuild does this too, but its `--target` renames the symbols in the execution profile.
set -euo pipefail

arguments=()
for argument in "$@"; do
  case $argument in
    # Zig knows neither Rust's names for targets nor this flag, which rustc passes on arm64.
    --target=* | -Wl,--fix-cortex-a53-843419) ;;
    *) arguments+=("$argument") ;;
  esac
done
exec zig cc -target "$ZIG_TARGET" -fno-sanitize=undefined "${arguments[@]}"
