# Sourced by run and test. `set_up [EXTRA]` installs into .venv, and does nothing while what is wanted is unchanged.

root=$(cd "$(dirname "$0")/.." && pwd)
python="$root/.venv/bin/python"

find_python() {
    for candidate in python3 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Newmarket League needs Python 3.11 or later, from python.org or your system's packages." >&2
    return 1
}

wanted() {
    cat "$root/pyproject.toml" "$root/constraints.txt"
}

set_up() {
    stamp="$root/.venv/installed${1:+-$1}"
    if [ -x "$python" ] && wanted | cmp -s - "$stamp"; then
        return
    fi
    echo "Installing into $root/.venv. This needs the internet, once." >&2
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        base=$(find_python)
        "$base" -m venv --clear "$root/.venv"
    fi
    "$python" -m pip install --quiet --disable-pip-version-check --constraint "$root/constraints.txt" \
        --editable "$root${1:+[$1]}" >&2
    wanted >"$stamp"
    [ -z "${1:-}" ] || wanted >"$root/.venv/installed"
}
