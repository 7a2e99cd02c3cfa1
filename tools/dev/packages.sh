# shellcheck shell=bash
# Installs packages from Debian and conda-forge, for ./dev.

# Debian allows one version of LLVM's OpenMP runtime at a time, so an older one may have to go.
confirm_removals() {
    local removed answer
    removed=$(apt-get -s install --no-install-recommends "$@" 2>/dev/null |
        awk '$1 == "Remv" { printf " %s", $2 }') || true
    [[ -n $removed ]] || return 0
    say "that removes:$removed"
    if [[ -t 0 ]]; then
        read -r -p "Continue? [y/N] " answer
        [[ $answer == [yY]* ]] || fail "nothing was installed"
    fi
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "there is no apt here, so make sure that you have the equivalents of: $*"
        return
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "that needs root, and there is no sudo. Install them as root."
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update >&2 || say "apt could not update all its lists; trying with those it has"
    confirm_removals "${missing[@]}"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
        fail "apt failed. To see why, run: apt-get install ${missing[*]}"
}

# Debian 12 packages no conda client, so without micromamba this uses conda's own Python library.
fetch_without_micromamba() {
    local venv=build/rattler
    install_packages python3-venv ca-certificates
    say "installing with pip, into $venv: py-rattler"
    /usr/bin/python3 -m venv "$venv"
    "$venv/bin/pip" install -q 'py-rattler~=0.30.0'
    "$venv/bin/python" - "$@" <<'EOF'
import asyncio, sys, rattler

async def fetch(prefix, *packages):
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)

asyncio.run(fetch(*sys.argv[1:]))
EOF
}

# fetch_from_conda DIRECTORY MAKER PACKAGE...
fetch_from_conda() {
    say "installing from conda-forge, into ${1#"$PWD/"}, under $2's licence: ${*:3}"
    rm -rf "$1"
    if command -v micromamba >/dev/null; then
        micromamba create -y -q -p "$1" -c conda-forge "${@:3}" >&2
    else
        fetch_without_micromamba "$1" "${@:3}"
    fi
}

# private_apt DIRECTORY ARGUMENT...: apt-get with the sources in DIRECTORY/sources.list, as on a
# machine that has nothing installed. It changes nothing outside that directory.
private_apt() {
    mkdir -p "$1"/{lists,archives}/partial
    touch "$1/status"
    apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$1/lists" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1" \
        -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# The mirror and the release of each of this machine's sources, with the main one first.
apt_sources() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' | sort -k 2 -u
}

# unpack DIRECTORY PACKAGE_FILE...
unpack() {
    printf '%s\0' "${@:2}" | xargs -0 -P "$(nproc)" -I {} dpkg -x {} "$1"
}
