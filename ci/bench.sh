#!/usr/bin/env bash
# Builds sassdiff, fetches the libraries and times it beside its peers. Arguments choose tables: see bench.py.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
. ci/tools.sh
install_cuda
install_libraries
install_python
debian time
conda lib12.9 --no-deps libcusparse=12.5.10.65
conda lib13.0-sparse --no-deps libcusparse=12.6.3.3
cargo build --quiet --release
PATH=$PWD/target/release:$SASSDIFF_TOOLS/13.0/bin:$PATH exec python3 ci/bench.py "$@"
