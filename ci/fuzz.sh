#!/usr/bin/env bash
# Fuzzes each parser for RUNS inputs (default 100000), from a fixed seed and the test cases.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
. ci/tools.sh
runs=${1:-100000}
PATH=$SASSDIFF_TOOLS/cargo-fuzz/bin:$PATH
command -v cargo-fuzz >/dev/null || cargo install --quiet --locked --debug --root "$SASSDIFF_TOOLS/cargo-fuzz" cargo-fuzz@0.13
cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

# fuzz NAME SEED...
fuzz() {
    local corpus=target/corpus/$1
    rm -rf "$corpus"
    mkdir -p "$corpus"
    cp "${@:2}" "$corpus"
    echo "fuzzing $1"
    # The code under test is safe Rust, so it needs no sanitizer, and so no nightly compiler.
    cargo fuzz run --sanitizer none --codegen-units 16 --debug-assertions --target-dir target/fuzz compare "$corpus" -- \
        -seed=1 -runs="$runs" -max_len=30000 -timeout=20 -rss_limit_mb=2048 >"$corpus.log" 2>&1 || { grep --text -A3 'panicked\|ERROR\|Test unit' "$corpus.log"; return 1; }
}

fuzz sass testcases/12.8/{saxpy,call,jump}.sm_{52,120}.sass testcases/12.8/wgmma.* testcases/styles/*.sass fuzz/seeds/*.{csv,cuasm}
fuzz ptx testcases/ptx/* tests/fixtures/traps/ptx_*.a.*
fuzz amdgcn testcases/amdgcn/* tests/fixtures/traps/amd_*.a.*
fuzz r600 testcases/r600/* fuzz/seeds/*.isa tests/fixtures/traps/r600_*.a.*
fuzz nvvm testcases/nvvm/* tests/fixtures/traps/{ll,mlir}_*.a.*
fuzz containers testcases/styles/*.{cubin,fatbin}
fuzz baselines tests/fixtures/format-1/*/*.yaml
