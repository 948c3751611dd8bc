# Sourced by run and test. `set_up [EXTRA]` installs into .venv, and does nothing while what is wanted is unchanged.

root=$(cd "$(dirname "$0")/.." && pwd)
python="$root/.venv/bin/python"

# The versions that every pin has a wheel for come first. A later one is worth a try when there is no other.
find_python() {
    for too_new in 16 99; do
        for candidate in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
            if "$candidate" -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, $too_new))" 2>/dev/null; then
                echo "$candidate"
                return
            fi
        done
    done
    echo "Newmarket League needs Python 3.11 to 3.15, from python.org or your system's packages." >&2
    return 1
}

wanted() {
    cat "$root/pyproject.toml" "$root/constraints.txt"
}

# A .venv counts only once an install has finished in it. Any other is made anew, from whichever Python is there now.
set_up() {
    stamp="$root/.venv/installed${1:+-$1}"
    if [ -x "$python" ] && [ -e "$root/.venv/installed" ] && wanted | cmp -s - "$stamp"; then
        return
    fi
    echo "Installing into $root/.venv. This needs the internet, once." >&2
    if [ ! -e "$root/.venv/installed" ] || ! "$python" -m pip --version >/dev/null 2>&1; then
        base=$(find_python)
        "$base" -m venv --clear "$root/.venv"
    fi
    rm -f "$root/.venv/installed"
    if ! "$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
        --constraint "$root/constraints.txt" --editable "$root${1:+[$1]}" >&2; then
        echo "Installing failed, with $("$python" --version). It needs the internet, and Python 3.11 to 3.15." >&2
        echo "Mend that and run this again: it will start afresh." >&2
        return 1
    fi
    wanted >"$stamp"
    wanted >"$root/.venv/installed"
}
