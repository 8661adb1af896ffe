#!/usr/bin/env bash
# Everything that must pass. It installs what it needs, given Rust, Python, Node.js, micromamba and Debian's apt.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
. ci/tools.sh
step() { printf '\n== %s\n' "$1"; }

step 'Rust'
cargo fmt --check
cargo fmt --check --manifest-path fuzz/Cargo.toml
cargo clippy --locked --all-targets -- -D warnings
cargo test

step 'Scripts'
debian shellcheck chromium
install_python
conda actionlint actionlint=1.7.12
shellcheck --external-sources .ci/run ci/*.sh
"$SASSDIFF_TOOLS/actionlint/bin/actionlint" ci/examples/github.yml
ruff check ci
ruff format --check ci
mypy --strict ci/*.py
npm --prefix ci/web ci --silent
ci/web/node_modules/.bin/tsc --project ci/web
ci/web/node_modules/.bin/oxlint --deny-warnings --allow no-unused-vars src/report/html

step "Against NVIDIA's and LLVM's tools"
install_cuda
install_libraries
install_llvm
cargo test --test tools -- --ignored

step 'Installing'
ci/install.sh
PATH=$PWD/target/installed/bin:$PATH

step "The project's own baseline"
ci/gate.sh

step 'Reports in a browser, and against their schemas'
python3 ci/reports.py

step 'Fuzzing'
ci/fuzz.sh 3000
