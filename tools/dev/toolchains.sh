# shellcheck shell=bash disable=SC2154
# Sets up compilers and GPUs' libraries under build/, for ./dev. Each makes last the file that it
# looks for first, so an interrupted one starts again.

fetch_cuda() {
    local version=13.0 platform=64 target=x86_64
    ((llvm >= 21)) || version=12.6
    [[ $(uname -m) == x86_64 ]] || platform=aarch64 target=sbsa
    local root=$PWD/build/cuda${version%.*} headers=targets/$target-linux/include
    [[ ! -e $root/include/cuda.h ]] || return 0
    fetch_from_conda "$root" NVIDIA "cuda-nvcc-tools=$version" \
        "cuda-cudart-dev_linux-$platform=$version"
    # The headers for NVIDIA's profilers are not packaged for every version.
    fetch_from_conda "$root/nvtx" NVIDIA cuda-nvtx-dev
    cp -rL "$root/nvtx/$headers/nvtx3" "$root/$headers"
    ln -s "$headers" "$root/include"
}

ensure_cuda() {
    # A toolkit that the user has named is for configure to judge.
    [[ -z ${FERRY_CUDA_ROOT:-} && $* != *-DFERRY_CUDA_ROOT* ]] || return 0
    ! grep -qs '^FERRY_CUDA_ROOT:[A-Z]*=.' "$folder/CMakeCache.txt" || return 0
    cmake "-DFERRY_LLVM_MAJOR=$llvm" -P cmake/FerryCudaRoot.cmake 2>/dev/null || fetch_cuda
}

# The benchmark compares with CUB 3.5, which is newer than the toolkits'.
fetch_cccl() {
    local work=build/cccl-work package=nvidia-cuda-cccl==13.3.5.0.6
    install_packages python3-venv ca-certificates
    say "installing with pip, into build/cccl, under NVIDIA's licence: $package"
    rm -rf "$work" build/cccl
    if /usr/bin/python3 -m venv "$work" &&
        "$work/bin/pip" install -q --no-deps --target "$work/wheel" "$package" >&2; then
        mv "$work"/wheel/nvidia/*/include/cccl build/cccl
    else
        say "that failed, so the benchmark will use the toolkit's CUB"
    fi
    rm -rf "$work"
}

ensure_cccl() {
    [[ ! -e build/cccl/cub/version.cuh && $* != *-DFERRY_BENCH_CCCL* ]] || return 0
    ! grep -qsE '^FERRY_BENCH_CCCL:[A-Z]*=(/|$)' "$folder/CMakeCache.txt" ||
        grep -qs '^FERRY_BENCH_CCCL:.*/build/cccl$' "$folder/CMakeCache.txt" || return 0
    command -v nvcc >/dev/null || [[ -x /usr/local/cuda/bin/nvcc ]] || return 0
    fetch_cccl
}

ensure_matplotlib() {
    local venv=build/chart
    ! "$venv/bin/python" -c 'import matplotlib' 2>/dev/null || return 0
    install_packages python3-venv ca-certificates
    say "installing with pip, into $venv: matplotlib"
    /usr/bin/python3 -m venv "$venv"
    "$venv/bin/pip" install -q 'matplotlib~=3.10' >&2
}

# oneDPL is packaged for no other machine.
is_x86() {
    [[ $(uname -m) == x86_64 ]]
}

# The benchmark's peers on a CPU. Debian 12 has no oneDPL, and its Highway and oneTBB are years old.
ensure_cpu_peers() {
    local root=$PWD/build/peers package=onedpl-devel==2022.14.0
    install_packages libips4o-dev python3-venv ca-certificates
    [[ ! -e $root/include/oneapi/dpl ]] || return 0
    fetch_from_conda "$root" "each maker" libhwy=1.4 tbb-devel=2023.1
    say "installing with pip, into build/peers, under Intel's licence: $package"
    /usr/bin/python3 -m venv "$root/work"
    "$root/work/bin/pip" install -q --no-deps "$package" >&2
    mv "$root/work/include/oneapi/dpl" "$root/include/oneapi"
    rm -rf "$root/work"
}

# Debian 12's lack gfx942.
ensure_rocm() {
    [[ ! -d ${ROCM_PATH:-/opt/rocm} && $* != *-DFERRY_ROCM_ROOT* ]] || return 0
    [[ -e build/rocm/lib/amdgcn/bitcode/ocml.bc ]] ||
        fetch_from_conda "$PWD/build/rocm" AMD rocm-device-libs=6.4
}

# compile_device_runtime PREFIX SOURCES TRIPLE FAMILY FLAG...
compile_device_runtime() {
    local folder=$1/lib/$3
    mkdir -p "$folder"
    env -C "$2" "$1/bin/clang++" "--target=$3" "${@:5}" -w -O3 -std=c++17 -DNDEBUG \
        -DSHARED_SCRATCHPAD_SIZE=512 -fno-exceptions -fno-rtti -fconvergent-functions \
        -fvisibility=hidden -mllvm -vectorize-slp=false -nogpulib -nostdlibinc \
        -I{openmp/device/include,offload/include,llvm/include,libc} -flto -r -nostdlib \
        -Wl,--lto-emit-llvm "$2"/openmp/device/src/*.cpp -o "$folder/libomptarget-$4.bc"
    "$1/bin/llvm-ar" rcs "$folder/libompdevice.a" "$folder/libomptarget-$4.bc"
}

# Debian's packages lack OpenMP's runtime for GPUs from LLVM 22 on. Debian 12 has no source package
# of that version either, so this takes that of Debian 13 there.
add_device_runtimes() {
    local prefix=$1 work=$2 mirror release
    say "compiling OpenMP's runtime for GPUs from Debian's source of LLVM $llvm"
    read -r mirror release < <(apt_sources)
    echo "deb-src [signed-by=$debian_keys] $mirror ${release/bookworm/trixie} main" \
        >"$work/sources.list"
    private_apt "$work" update
    (cd "$work" && private_apt "$work" source --download-only --tar-only "llvm-toolchain-$llvm")
    tar -C "$work" -xf "$work"/*.orig.tar.xz --strip-components=1 --wildcards '*/openmp/device' \
        '*/offload/include' '*/llvm/include/llvm/Frontend/OpenMP' '*/libc/shared'
    compile_device_runtime "$prefix" "$work" nvptx64-nvidia-cuda nvptx --cuda-feature=+ptx63 &
    compile_device_runtime "$prefix" "$work" amdgcn-amd-amdhsa amdgpu \
        -Xclang -mcode-object-version=none
    wait $!
}

# Installing another version's OpenMP packages would remove those of 19, so these are only unpacked.
unpack_llvm() {
    local root=$PWD/build/llvm$llvm needs
    local prefix=$root/usr/lib/llvm-$llvm work=$root/work
    local packages=({clang,clang-tools,lld,llvm,liboffload}-"$llvm" lib{llvm,clang-cpp}"$llvm"
        {libclang-common,libclang-rt,liboffload,libomp,llvm}-"$llvm"-dev "llvm-$llvm-linker-tools")
    [[ ! -e $root/complete ]] || return 0
    apt-cache show "clang-$llvm" &>/dev/null ||
        fail "apt has no clang-$llvm here. Put your own in CC, and leave FERRY_LLVM unset."
    mapfile -t needs < <(apt-cache depends "${packages[@]}" |
        awk -v own="$llvm|<" '$1 == "Depends:" && $2 !~ own { print $2 }' | sort -u)
    install_packages "${needs[@]}" xz-utils

    say "unpacking into ${root#"$PWD/"}: ${packages[*]}"
    rm -rf "$root"
    mkdir -p "$work"
    env -C "$work" apt-get -qq -o "APT::Sandbox::User=$(id -un)" download "${packages[@]}"
    unpack "$root" "$work"/*.deb
    # The loader looks only beside the programs, and all versions share one libomp.
    ln -srf "$root"/usr/lib/*-linux-gnu/libLLVM.so.* "$prefix/lib"
    ln -sf /usr/lib/*-linux-gnu/libomp.so.5 "$prefix/lib"
    ((llvm < 22)) || add_device_runtimes "$prefix" "$work"
    rm -rf "$work"
    touch "$root/complete"
}

ensure_llvm() {
    if ((llvm == 19)); then
        install_packages {clang,clang-tools,lld,llvm}-19 {llvm,libomp,libclang-rt}-19-dev
    else
        unpack_llvm
    fi
}

# Debian's cross compiler has the C library. The other libraries would clash with this machine's.
ensure_arm_libraries() {
    local root=$PWD/build/aarch64 work=$PWD/build/aarch64/work
    local packages=(libomp-19-dev libboost-context-dev libcmocka-dev libjansson-dev libmpfr-dev)
    ((llvm == 19)) || fail "the arm presets need LLVM 19; unset FERRY_LLVM"
    install_packages g++-aarch64-linux-gnu qemu-user-static
    [[ ! -e $root/complete ]] || return 0

    say "unpacking into ${root#"$PWD/"}, for arm64, with what they need: ${packages[*]}"
    rm -rf "$root"
    mkdir -p "$work"
    apt_sources | sed "s|.*|deb [signed-by=$debian_keys] & main|" >"$work/sources.list"
    local apt=(private_apt "$work" -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "${packages[@]}"
    rm "$work"/archives/{libc6-dev,linux-libc-dev}_*.deb
    unpack "$root" "$work"/archives/*.deb
    mv "$root"/usr/include/aarch64-linux-gnu/gmp.h "$root/usr/include"
    rm -rf "$work"
    touch "$root/complete"
}
