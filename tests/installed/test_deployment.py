"""The Docker files' own commands and settings, run without Docker, on machines that share only the two servers."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests
import yaml
from django.urls import reverse
from PIL import Image

from eatery_site.bodies import FILES, largest_body
from eatery_site.server import THREADS
from tests.installed.installation import BIN, ROOT, Installation
from tests.servers import free_port, query, until

DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
HOST = "eat.example.org"
CSRF = "a" * 32
KEY = "from django.conf import settings; print(settings.SECRET_KEY)"


def test_the_image_is_given_what_the_package_is_built_from_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = [*project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"], project["project"]["readme"]]
    let_in = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M)
    assert sorted(let_in) == sorted([*needed, "pyproject.toml", "constraints.txt"])


def test_the_files_agree_with_each_other_and_with_the_product():
    assert f"postgresql-client-{SERVICES['database']['image'].removeprefix('postgres:')} " in DOCKERFILE
    assert [port for service in SERVICES.values() for port in service.get("ports", [])] == ["127.0.0.1:8000:8000"]
    proxy = (ROOT / "deploy" / "nginx.conf").read_text()
    assert "server 127.0.0.1:8000;" in proxy


@pytest.mark.parametrize("name", [*FILES, "try"])
def test_the_proxy_lets_in_the_bodies_that_the_site_takes_and_no_far_larger_ones(name):
    path = reverse(name, args=[] if name in ("admin:imports", "try") else ["forno"])
    proxy = (ROOT / "deploy" / "nginx.conf").read_text()
    anywhere, *places = re.findall(r"location (?:~ )?(\S+) {\s+client_max_body_size (\d+)m", proxy)
    _, megabytes = next((place for place in places if re.search(place[0], path)), anywhere)
    assert 1 <= int(megabytes) * 2**20 / largest_body(path) < 3


def test_the_manual_lists_the_settings_that_there_are():
    def named(text):
        return set(re.findall(r"\bEATERY_[A-Z_]+", text))

    read = named(" ".join(path.read_text() for path in (ROOT / "eatery_site").glob("*.py")))
    assert named((ROOT / "docs" / "running.md").read_text()) == read - {"EATERY_DEMO"}
    assert named(DOCKERFILE + str(SERVICES) + (ROOT / "docs" / "deploying.md").read_text()) <= read


class Machine(Installation):
    """It runs one service of the Compose file, on loopback and a port of its own."""

    def __init__(self, folder, servers, service):
        folder.mkdir()
        super().__init__(folder)
        self.service, self.port, self.log = SERVICES[service], free_port(), folder / "log"
        self.env |= self.service["environment"] | servers
        self.env |= {"PATH": f"{BIN}:{os.environ['PATH']}", "EATERY_URL": f"https://{HOST}"}
        self.env["EATERY_PROXY"] += ",127.0.0.1"

    def here(self, command):
        return [word.replace("8000", str(self.port)).replace("0.0.0.0", "127.0.0.1") for word in command]

    def boot(self, *more):
        command = self.service.get("command") or json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.M)[1])
        with self.log.open("w") as log:
            self.process = self.start(*self.here(command), *more, stdout=log, stderr=log)
        return self

    def healthy(self):
        kind, *check = self.here(self.service["healthcheck"]["test"])
        command = ["sh", "-c", check[0].replace("$$", "$")] if kind == "CMD-SHELL" else check
        return subprocess.run(command, env=self.env, capture_output=True).returncode == 0

    def ask(self, method, path, cookie="", headers=None, **options):
        """As the proxy would pass it on."""
        proxied = {"Host": HOST, "X-Forwarded-Proto": "https", "Origin": f"https://{HOST}"}
        proxied |= {"Cookie": f"csrftoken={CSRF}; {cookie}", "X-CSRFToken": CSRF} | (headers or {})
        with requests.Session() as session:
            session.trust_env = False
            address = f"http://127.0.0.1:{self.port}{path}"
            return session.request(method, address, headers=proxied, allow_redirects=False, timeout=60, **options)

    def serving_children(self):
        listed = subprocess.run(["ps", "--ppid", str(self.process.pid), "-o", "pid=,nlwp="], capture_output=True)
        return {int(pid) for pid, threads in map(bytes.split, listed.stdout.splitlines()) if int(threads) > THREADS}

    def refuses_connections(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0


@pytest.fixture(scope="module")
def migrated(postgres_server, tmp_path_factory):
    """By two machines at once."""
    folder, servers = tmp_path_factory.mktemp("migrating"), {"DATABASE_URL": postgres_server.new_database()}
    machines = [Machine(folder / name, servers | {"REDIS_URL": ""}, "migrate").boot() for name in "ab"]
    assert [machine.process.wait(240) for machine in machines] == [0, 0]
    return servers["DATABASE_URL"]


@pytest.fixture
def machine(migrated, postgres_server, redis_server, tmp_path):
    servers = {"DATABASE_URL": postgres_server.new_database(like=migrated), "REDIS_URL": redis_server.url}
    with ExitStack() as stack:

        def another(service):
            made = Machine(tmp_path / str(len(list(tmp_path.iterdir()))), servers, service)
            stack.callback(made.stop)
            return made

        yield another


def test_two_web_machines_and_a_worker_are_one_site(machine):
    one, other = machine("web").boot("--processes=1"), machine("web").boot("--processes=1")
    worker = machine("worker").boot("--concurrency=1")
    one.python("Restaurant.objects.create(slug='the-quay', name='The Quay')")
    until(lambda: one.healthy() and other.healthy())
    assert one.ask("GET", "/healthz", headers={"Host": "10.1.2.3", "X-Forwarded-Proto": ""}).text == "ok\n"

    link = re.search(rf"https://{HOST}(/admin/first/\S+)", one.log.read_text())[1]
    joined = other.ask("POST", link, data={"username": "ann", "password1": "a long way", "password2": "a long way"})
    session = re.search(r"\S*sessionid=\w+", joined.headers["Set-Cookie"])[0]
    Image.new("RGB", (40, 30), "orange").save(picture := io.BytesIO(), "JPEG")
    review = {"data": {"text": "The staff were lovely."}, "files": {"photo0": ("a.jpg", picture.getvalue())}}
    assert one.ask("POST", "/restaurants/the-quay/my-review/write/", session, **review).status_code == 302

    own = other.ask("GET", "/restaurants/the-quay/my-review/", session).text
    photo = other.ask("GET", re.search(r'src="(/photos/[^"]+)"', own)[1])
    assert Image.open(io.BytesIO(photo.content)).size == (40, 30)
    until(lambda: query(one.env["DATABASE_URL"], "SELECT 1 FROM ratings_aspectrating"))
    until(worker.healthy)
    for each in (one, other, worker):
        each.process.terminate()
    assert [each.process.wait(60) for each in (one, other, worker)] == [0, 0, 0]
    assert not one.healthy()


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes in Linux's way")
def test_a_web_process_is_replaced_if_it_dies_and_answers_what_has_begun_before_it_stops(machine):
    web = machine("web").boot("--processes=2")
    (first,) = until(web.serving_children)
    os.kill(first, signal.SIGKILL)
    (second,) = until(lambda: web.serving_children() - {first})
    web.process.send_signal(signal.SIGSTOP)
    assert web.ask("GET", "/healthz").text == "ok\n", "from the second process alone"

    with socket.create_connection(("127.0.0.1", web.port), timeout=60) as slow:
        slow.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert b"100 Continue" in slow.recv(100)
        web.process.send_signal(signal.SIGCONT)
        web.process.terminate()
        until(web.refuses_connections)
        slow.sendall(b"..")
        assert slow.makefile("rb").read().endswith(b"\r\n\r\nok\n")
    assert web.process.wait(60) == 0
    assert not Path(f"/proc/{second}").exists()


def test_a_machine_with_another_key_does_not_start_until_the_key_is_changed(machine):
    plain, keyed = machine("web"), machine("worker")
    keyed.env["EATERY_SECRET_KEY"] = "a key of the admin's own"
    assert len(plain.python(KEY)) > 50
    assert keyed.boot().process.wait(60) == 1
    assert "EATERY_SECRET_KEY is not this site's key" in keyed.log.read_text()

    keyed.run("rekey")
    assert keyed.python(KEY) == "a key of the admin's own"
    assert query(keyed.env["DATABASE_URL"], "SELECT generated FROM ratings_secretkey") == [("",)]
    assert "every machine needs it set" in plain.run("serve", "--port", str(plain.port), status=1).stderr


def test_reading_a_review_makes_no_telemetry_id(site):
    site.env = {"HOME": str(site.folder)}
    assert "pizza" in site.run("analyze", "-", input="The pizza was tiny.").stdout
    assert not list(site.folder.iterdir())


@pytest.mark.parametrize("url", ["eatery", "postgres://eatery:hush/hush@127.0.0.1/eatery"])
def test_a_malformed_database_url_is_explained_and_not_repeated(site, url):
    site.env["DATABASE_URL"] = url
    complaint = site.run("migrate", status=1).stderr
    assert complaint.startswith("DATABASE_URL must look like")
    assert "hush" not in complaint
