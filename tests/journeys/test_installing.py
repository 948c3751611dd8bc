"""The ways to get it running. These install packages, so they need the internet or a mirror."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from tests.club import WORKED
from tests.journeys.browsing import make_account, need
from tests.servers import ROOT, Club, stop, wait_for

# Loaded by every Python in the clone's environment: any look-up or connection beyond this machine fails, and is noted.
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        if not any(own in repr(arguments) for own in ("127.0.0.1", "localhost", "'0.0.0.0'")):
            print("NETWORK", event, arguments, file=sys.stderr, flush=True)
            raise OSError("The hall has no internet.")
sys.addaudithook(refuse)
print("The network is off.", file=sys.stderr)
"""


def sh(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the working tree as it is now."""
    git, clone = need("git"), tmp_path / "a clone"
    for name in sh(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "."],
    ):
        sh(git, *step, cwd=clone)
    return clone


def assert_styled_and_working(club, page):
    missing = []
    page.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
    make_account(page, club)
    expect(page.get_by_role("navigation", name="Main")).to_have_css("background-color", "rgb(13, 64, 41)")
    page.goto(f"{club.url}/admin/matches/{club.open_table('ABC')}/score/")
    expect(page.locator("#scorer .card").first).to_have_css("color", "rgb(184, 16, 28)")
    page.goto(f"{club.url}/api/v1/docs/")
    expect(page.get_by_text("/api/v1/players/").first).to_be_visible()
    assert missing == []


def test_a_wheel_and_a_git_url_each_give_styled_working_pages(clone, tmp_path, new_page):
    sh(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, program = tmp_path / "venv/bin/pip", [tmp_path / "venv/bin/newmarket"]
    # It borrows our dependencies, but not our copy of the project. The next test installs them.
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    sh(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    for name, source in {"wheel": next(tmp_path.glob("*.whl")), "git": f"git+{clone.as_uri()}"}.items():
        sh(pip, "install", "--no-compile", "--no-deps", "--ignore-installed", source)
        with closing(Club(tmp_path / name, program)) as club:
            club.serve()
            assert_styled_and_working(club, new_page())
        sh(pip, "uninstall", "--yes", "newmarket-league")


def test_the_run_script_sets_up_once_on_the_newest_python_and_then_needs_no_network(clone, tmp_path, new_page):
    path = f"{Path(need('python3.15')).parent}:{os.environ['PATH']}"
    with closing(Club(tmp_path / "club", [clone / "scripts/run"], PIP_COMPILE="false", PATH=path)) as club:
        first = club.start("--port", club.port, ready="Ctrl-C")
        assert "Installing" in first.log.read_text()
        assert (clone / ".venv/lib/python3.15").is_dir()
        stop(first)

        (next(clone.glob(".venv/lib/*/site-packages")) / "sitecustomize.py").write_text(NO_NETWORK)
        club.server = club.start("--port", club.port, "--demo", ready="Ctrl-C")
        page = new_page()
        make_account(page, club)
        page.goto(f"{club.url}/admin/standings/")
        expect(page.locator(".standings tbody tr:visible")).to_have_count(18)
        said = club.server.log.read_text()
        assert "The network is off." in said and "Installing" not in said and "NETWORK" not in said
        club.program = [clone / ".venv/bin/newmarket"]
        assert "All 0 matches" in club.run("audit").stdout  # the sample club is kept apart


def test_the_compose_file_is_valid_and_has_no_default_secrets():
    command = [need("docker-compose"), "--file", ROOT / "docker-compose.yml", "--profile", "https", "config", "--quiet"]
    secrets = {"POSTGRES_PASSWORD": "one", "NEWMARKET_SECRET_KEY": "two"}
    sh(*command, env=secrets)
    for missing in secrets:
        refused = subprocess.run(command, env=secrets | {missing: ""}, capture_output=True, text=True)
        assert refused.returncode and missing in refused.stderr
    assert "USER newmarket" in (ROOT / "Dockerfile").read_text()


def test_the_very_commands_of_the_compose_services_run_a_club(server_club, postgres, redis):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    club, own = server_club, server_club.program
    club.env |= {"PYTHONPATH": str(ROOT), "DATABASE_URL": postgres.new_database()}  # which `web` must migrate
    programs = {"newmarket": own, "celery": [sys.executable, "-m", "celery"], "python": [sys.executable]}

    def start(name, *more, ready):
        program, *arguments = services[name]["command"]
        club.program = programs[program]
        club.start(*arguments, *more, ready=ready)
        club.program = own
        _cmd, program, *check = services[name]["healthcheck"]["test"]
        sh(*programs[program], *(part.replace("8000", str(club.port)) for part in check), env=club.env)

    start("web", "--port", club.port, ready="Ctrl-C")
    match = club.open_table("ABC")
    club.api("PUT", f"matches/{match}/rounds/1/", WORKED[0])
    redis.close()  # the nudges are lost, so it takes beat's sweep as well as the worker
    redis.start()
    start("worker", ready="Worker ready")
    start("beat", ready="")
    assert wait_for(lambda: club.api("GET", f"matches/{match}/")["settled"], "the sweep")
    club.run("audit")
