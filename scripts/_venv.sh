# Sourced by the other scripts: makes .venv, and installs the project there when pyproject.toml has changed.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    for candidate in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Crescent Race needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    return 1
}

is_installed() {
    for stamp in "$venv/.installed-dev" "$venv/.installed-$1"; do
        if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then return; fi
    done
    return 1
}

# prepare_venv run|dev
prepare_venv() {
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if is_installed "$1"; then return; fi
    echo "Setting up $venv. This happens once, and takes a minute." >&2
    # A second terminal is often opened before the first is done. The lock names the process that holds it.
    until ln -s "$$" "$venv.lock" 2>/dev/null; do
        [ -L "$venv.lock" ] || break
        if kill -0 "$(readlink "$venv.lock")" 2>/dev/null; then sleep 1; else rm -f "$venv.lock"; fi
    done
    is_installed "$1" || install_project "$1"
    rm -f "$venv.lock"
}

install_project() {
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2 || {
            echo "Could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv" >&2
            return 1
        }
    fi
    if [ "$1" = dev ]; then target="${root}[dev]"; else target="$root"; fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$target" >&2 </dev/null
    echo "$wanted" > "$venv/.installed-$1"
}
