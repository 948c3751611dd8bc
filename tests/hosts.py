"""A throwaway host of many clubs, and Caddy in front of it. Every connection is to loopback, whatever name it gives."""

import http.client
import json
import random
import subprocess
import urllib.parse
from contextlib import closing, contextmanager

import psycopg

from tests.ports import free_port
from tests.servers import CSRF, ROOT, Club, find_program, stop


class Host(Club):
    """Driven as its operator would. `club(name)` is driven as a one-club server is."""

    def __init__(self, folder, database, redis, hosting="open", **env):
        super().__init__(folder, DATABASE_URL=database, CELERY_BROKER_URL=redis.url, NEWMARKET_HOSTING=hosting, **env)
        self.env.setdefault("NEWMARKET_URL", f"http://localhost:{self.port}")
        self.ports = [self.port]  # of its web processes

    def add(self, *names):
        """Several in one process, as `clubs add` would make each."""
        code = (
            f"from django.core.management import call_command\nfor name in {names}: call_command('clubs', 'add', name)"
        )
        self.python(code)
        return [self.club(name) for name in names]

    def club(self, name):
        return HostedClub(self, name)

    def python(self, code):
        """Runs it outside any club, which `shell` won't."""
        start = "import django, league.project.celery\ndjango.setup()\n"
        start += "from league.hosting.releases import prepare_host\nprepare_host()\n"
        done = self._complete([self.program[0], "-c", start + code], ROOT, seconds=3000)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def sql(self, statement, *values):
        with psycopg.connect(self.env["DATABASE_URL"], autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def names(self):
        return [line.split()[0] for line in self.run("clubs", "list").stdout.splitlines()]

    def send(self, method, url, body=None, caller="127.0.0.1", cookies="", **headers):
        """The answer, with its `text`. A dict is sent as a form. A redirect is not followed."""
        parts = urllib.parse.urlsplit(url)
        headers = {
            "Host": parts.netloc or f"localhost:{self.port}",
            "Cookie": f"csrftoken={CSRF}; {cookies}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        } | headers
        body = urllib.parse.urlencode(body, doseq=True) if isinstance(body, dict) else body
        connection = http.client.HTTPConnection("127.0.0.1", random.choice(self.ports), 120, (caller, 0))
        with closing(connection):
            connection.request(method, parts._replace(scheme="", netloc="").geturl(), body, headers)
            answer = connection.getresponse()
            answer.content = answer.read()
        answer.text = answer.content.decode(errors="replace")
        return answer


class HostedClub(Club):
    def __init__(self, host, name):
        self.host, self.name, self.token = host, name, None
        self.folder, self.port, self.processes, self.limit, self.migrated = host.folder, host.port, [], None, None
        self.url = host.env["NEWMARKET_URL"].replace("://", f"://{name}.")

    program = property(lambda self: self.host.program)
    env = property(lambda self: self.host.env | {"NEWMARKET_CLUB": self.name})

    @property
    def key(self):
        """Of its schema and its folder."""
        return self.host.sql("SELECT key FROM host.tenant WHERE name = %s", self.name)[0][0]

    def send(self, method, path, body=None, **options):
        return self.host.send(method, self.url + path, body, **options)

    def as_organiser(self, method, path, body=None, **headers):
        return self.send(method, path, body, cookies=f"sessionid={self.session}", **headers)

    def request(self, method, path, body=None, **headers):
        self.token = self.token or self.run("token", "script").stdout.strip()
        headers |= {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        answer = self.send(method, f"/api/v1/{path}", None if body is None else json.dumps(body), **headers)
        return answer.status, json.loads(answer.text) if "json" in answer.headers.get("Content-Type", "") else None

    def submit(self, path, form=None, body=None, **headers):
        answer = self.as_organiser("POST", path, body or form or {}, **headers)
        return answer.status, answer.text


def upload(content, name="club.zip", **fields):
    """The body and the header of a form with a file."""
    part = '--part\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
    typed = "".join(f"{part.format(field, '')}{value}\r\n" for field, value in fields.items())
    body = (typed + part.format("file", f'; filename="{name}"')).encode() + content + b"\r\n--part--"
    return {"body": body, "Content-Type": "multipart/form-data; boundary=part"}


@contextmanager
def caddy_before(club, port):
    """The Caddyfile as it comes, but on loopback, and with no authority but Caddy's own. Yields the path of its log."""
    env = club.env | {"XDG_DATA_HOME": str(club.folder), "XDG_CONFIG_HOME": str(club.folder)}
    text = (ROOT / "Caddyfile").read_text().replace("web:8000", f"127.0.0.1:{club.port}")
    own = f"admin off\nlocal_certs\nskip_install_trust\nhttps_port {port}\nhttp_port {free_port()}\n"
    own += "auto_https disable_redirects\nocsp_stapling off\n"
    (club.folder / "Caddyfile").write_text(text.replace("\n{\n", f"\n{{\n{own}", 1))
    caddy, log = find_program("caddy"), club.folder / "caddy.log"
    adapt = [caddy, "adapt", "--config", club.folder / "Caddyfile"]
    config = json.loads(subprocess.check_output(adapt, env=env, stderr=subprocess.DEVNULL))
    (server,) = config["apps"]["http"]["servers"].values()
    server["listen"] = [f"127.0.0.1:{port}"]
    for policy in config["apps"]["tls"]["automation"]["policies"]:
        assert [issuer["module"] for issuer in policy["issuers"]] == ["internal"]
    (club.folder / "caddy.json").write_text(json.dumps(config))
    with log.open("w") as output:
        proxy = subprocess.Popen([caddy, "run", "--config", club.folder / "caddy.json"], env=env, stderr=output)
    try:
        yield log
    finally:
        stop(proxy)
