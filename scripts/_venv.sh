# Sourced by the other scripts: finds a Python to run _venv.py, which sets up .venv.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"
# Git Bash runs these scripts with a Windows Python.
if [ "${OS:-}" = Windows_NT ]; then bin="$venv/Scripts"; else bin="$venv/bin"; fi

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Crescent Race needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    return 1
}

# prepare_venv run|dev
prepare_venv() {
    if "$bin/python" "$root/scripts/_venv.py" --check "$1" 2>/dev/null; then return; fi
    python=$(find_python)
    "$python" "$root/scripts/_venv.py" "$1"
}
