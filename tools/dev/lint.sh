# shellcheck shell=bash disable=SC2154
# Checks and formats the code, for ./dev. The versions of the tools are fixed, since they disagree.

clang_format() {
    git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cu' '*.cuh' '*.cpp' |
        xargs -0 clang-format-19 "$@"
}

lint_python() {
    local venv=build/lint
    if [[ ! -x $venv/bin/mypy ]]; then
        say "installing with pip, into $venv: ruff mypy"
        /usr/bin/python3 -m venv "$venv"
        "$venv/bin/pip" install -q ruff mypy
    fi
    "$venv/bin/ruff" format --check
    "$venv/bin/ruff" check
    "$venv/bin/mypy"
}

lint() {
    local standalone_flags=(-std=gnu17 -O2 -fopenmp -Iinclude -Isrc -Ioffload)
    install_packages git clang-format-19 clang-tidy-19 python3-venv shellcheck
    clang_format --dry-run --Werror
    shellcheck -x dev .ci/run tools/dev/*.sh
    lint_python
    configure
    local tidy=(run-clang-tidy-19 -quiet -p "$folder" -extra-arg=--offload-host-only
        -extra-arg=-Wno-unused-command-line-argument)
    "${tidy[@]}" '^(?!.*/generated_).*\.c$'
    # The headers are C, and these tests are written like them.
    "${tidy[@]}" -header-filter='^$' '\.cpp$' \
        -checks=-misc-const-correctness,-misc-use-anonymous-namespace,-performance-enum-size,-readability-implicit-bool-conversion
    clang-tidy-19 --quiet offload/link/plugin/plugin.cpp -- -std=c++17 -DNDEBUG -fno-rtti \
        -DFERRY_HAVE_CUDA=1 '-DFERRY_EACH_ARCH(apply,name)=apply(name,sm_90)' \
        -Iinclude -Ioffload -isystem "$(llvm-config-19 --includedir)" &
    clang-tidy-19 --quiet tests/package/consumer/*.c tests/toolchain/generic_macros.c \
        tests/toolchain/kernels.c tests/toolchain/flags/*.c -- "${standalone_flags[@]}"
    # For the code that only a GPU's pass sees.
    clang-tidy-19 --quiet offload/link/support/*.c -- "${standalone_flags[@]}" -D_GNU_SOURCE \
        --offload-arch=sm_90 --offload-device-only -nogpulib
    local arch
    for arch in sm_90 gfx90a; do
        clang-tidy-19 --quiet offload/core/boxes.c offload/core/probe.c -- "${standalone_flags[@]}" \
            "--offload-arch=$arch" --offload-device-only -nogpulib
    done
    wait $!
}
