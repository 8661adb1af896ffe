#!/usr/bin/env bash
# Regenerates every dump under testcases/ with the real compilers.
set -euo pipefail
cd "$(dirname "$0")/../testcases"
# shellcheck source=ci/tools.sh
. ../ci/tools.sh
install_cuda
install_llvm
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cubin=$scratch/kernel.cubin

# build RELEASE ARCH SOURCE [FLAG...]
build() { cuda "$1" nvcc -Wno-deprecated-gpu-targets -arch="$2" -cubin -o "$cubin" "${@:3}"; }

# Source paths in line tables are made relative, so that dumps do not depend on the checkout.
relative() { sed -e "s|$PWD/||g" -e "s|$SASSDIFF_TOOLS/[^\"]*/include/|include/|g"; }

# The architectures that a kernel is dumped for. CUDA 13 starts at sm_75.
architectures() {
    case $1 in
        saxpy) echo 52 61 70 75 80 86 89 90 100 120 ;;
        wgmma) echo 90a ;;
        tensor) echo 80 90 120 ;;
        jump | call | doubles) echo 52 80 120 ;;
        *) echo 52 75 90 120 ;;
    esac
}

rm -rf 12.8 13.0 styles ptx amdgcn r600 nvvm
mkdir 12.8 13.0 styles ptx amdgcn r600 nvvm
for source in cuda/*.cu; do
    name=$(basename "$source" .cu)
    for release in 12.8 13.0; do
        for sm in $(architectures "$name"); do
            [ "$release" = 12.8 ] || [ "${sm%a}" -ge 75 ] || continue
            build "$release" "sm_$sm" "$source"
            cuda "$release" cuobjdump -sass -res-usage "$cubin" >"$release/$name.sm_$sm.sass"
        done
    done
done

for case in jump:52 call:52 jump:80 call:120; do
    name=${case%:*} sm=${case#*:}
    build 12.8 "sm_$sm" "cuda/$name.cu" -lineinfo
    cuda 12.8 nvdisasm -hex -gi "$cubin" | relative >"styles/$name.sm_$sm.full.sass"
done
build 12.8 sm_120 cuda/saxpy.cu
cuda 12.8 nvdisasm -c "$cubin" >styles/saxpy.sm_120.notes.sass
cuda 12.8 nvdisasm -c -hex -plr "$cubin" >styles/saxpy.sm_120.plr.sass
build 12.8 sm_90 cuda/saxpy.cu
cuda 12.8 nvdisasm -c "$cubin" >styles/saxpy.sm_90.bare.sass
cp "$cubin" styles/saxpy.sm_90.cubin
cuda 12.8 nvcc -fatbin -gencode arch=compute_80,code=sm_80 -gencode 'arch=compute_90,code=[sm_90,compute_90]' \
    -Xfatbin -compress-all -o styles/saxpy.fatbin cuda/saxpy.cu
cuda 12.8 cuobjdump -sass -ptx -res-usage styles/saxpy.fatbin >styles/saxpy.fatbin.sass

# A rule's kernel names, on its first line, the flags that make the new side.
for folder in rules/*/; do
    read -ra flags < <(sed -n 's|^// new: ||p' "$folder/kernel.cu")
    for side in old new; do
        if [ $side = old ]; then build 12.8 sm_90a "$folder/kernel.cu" -lineinfo; else build 12.8 sm_90a "$folder/kernel.cu" -lineinfo "${flags[@]}"; fi
        cuda 12.8 nvdisasm -hex -g "$cubin" | relative | awk '/^\/\/-+ /{ skip = /debug/ } !skip' >"$folder/$side.sass"
    done
done

for release in 12.8 13.0; do
    for name in reduce call tensor jump; do
        cuda $release nvcc -arch=sm_80 -ptx -lineinfo "cuda/$name.cu" -o /dev/stdout | relative >"ptx/$name.$release.ptx"
    done
done
for version in 16 19; do
    opencl() { "clang-$version" -x cl -cl-std=CL1.2 -O3 -fno-ident opencl/kernels.cl "$@"; }
    for cpu in tahiti fiji gfx90a gfx1030 gfx1100; do
        opencl -S -target amdgcn-amd-amdhsa -mcpu=$cpu -nogpulib -o "amdgcn/$cpu.clang$version.s"
    done
    opencl -S -target r600-- -mcpu=cypress -o "r600/cypress.clang$version.s"
    opencl -S -target nvptx64-nvidia-cuda -march=sm_80 -o "ptx/opencl.clang$version.ptx"
    opencl -S -target nvptx64-nvidia-cuda -march=sm_80 -emit-llvm -o "nvvm/opencl.clang$version.ll"
done
opencl -S -target amdgcn-amd-amdhsa -mcpu=gfx1200 -nogpulib -o amdgcn/gfx1200.clang19.s
opencl -S -target nvptx64-nvidia-cuda -march=sm_80 -emit-llvm -g -fdebug-compilation-dir=. -o nvvm/opencl.debug.ll
# The importer does not know the barrier that the third kernel has.
llvm-extract-19 --func=saxpy --func=mix -S nvvm/opencl.clang19.ll | mlir-translate-19 --import-llvm -o nvvm/opencl.mlir
llvm-mc-19 -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -show-encoding amdgcn/gfx90a.clang19.s >amdgcn/gfx90a.mc.s
llvm-mc-19 -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj amdgcn/gfx90a.clang19.s -o "$scratch/gfx90a.o"
(cd "$scratch" && llvm-objdump-19 -d gfx90a.o) >amdgcn/gfx90a.objdump.s
