# shellcheck shell=bash
# Installs what the tests and benchmarks need into $SASSDIFF_TOOLS. Source it; each step runs once.

export SASSDIFF_TOOLS=${SASSDIFF_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sassdiff-tools}

# conda NAME [OPTION...] PACKAGE...: a conda-forge environment in $SASSDIFF_TOOLS/NAME.
conda() {
    local folder=$SASSDIFF_TOOLS/$1
    shift
    [ -e "$folder/.complete" ] && return
    command -v micromamba >/dev/null || { echo "install micromamba first" >&2; return 1; }
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
    touch "$folder/.complete"
}

# debian PACKAGE...
debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

install_cuda() {
    conda 12.8 cuda-nvcc-impl=12.8.93 cuda-cuobjdump=12.8.90 cuda-nvdisasm=12.8.90
    conda 13.0 cuda-nvcc-impl=13.0.88 cuda-cuobjdump=13.0.85 cuda-nvdisasm=13.0.85
}

install_libraries() {
    conda lib12.8 --no-deps libcurand=10.3.9.90 libcublas=12.8.4.1
    conda lib13.0 --no-deps libcurand=10.4.0.35 libcublas=13.0.0.19
}

install_llvm() { debian clang-16 clang-19 llvm-19 mlir-19-tools; }

# cuda RELEASE TOOL ARGUMENT...: runs a tool of that CUDA release.
cuda() { PATH=$SASSDIFF_TOOLS/$1/bin:$PATH "${@:2}"; }

# A Python environment for the benchmark and the browser test, first on the path.
install_python() {
    local folder=$SASSDIFF_TOOLS/python list
    list=$(dirname "${BASH_SOURCE[0]}")/requirements.txt
    if ! cmp --silent "$list" "$folder/requirements.txt"; then
        python3 -m venv "$folder"
        "$folder/bin/pip" install --quiet --disable-pip-version-check --requirement "$list"
        cp "$list" "$folder"
    fi
    PATH=$folder/bin:$PATH
}
