#!/usr/bin/env bash
# Compiles the test kernels and gates them on baselines/. With `record`, it writes that baseline.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
. ci/tools.sh
install_cuda

# Each release builds into target/kernels, which sassdiff.yaml names as the input.
build() {
    rm -rf target/kernels
    mkdir -p target/kernels
    for source in testcases/cuda/*.cu; do
        cuda "$1" nvcc -arch=sm_90a -cubin "$source" -o "target/kernels/$(basename "$source" .cu).cubin"
    done
}

build 12.8
if [ "${1:-}" = record ]; then
    cuda 12.8 sassdiff record
    exit
fi
sassdiff check --fail-on renamed

echo 'CUDA 13.0 must be reported:'
build 13.0
status=0
cuda 13.0 sassdiff check --fail-on renamed || status=$?
[ $status = 1 ]
