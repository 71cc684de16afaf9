"""Eatery as its users run it: the installed commands, in processes of their own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.servers import until

BIN = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parents[2]
EXPORTS = """
import io, json
from django.core.management import call_command
exports = {what: io.StringIO() for what in ("ratings", "dishes", "opinions", "reviews", "restaurants", "menus")}
for what, stream in exports.items():
    call_command("export", what, stdout=stream)
print(json.dumps({what: sorted(stream.getvalue().splitlines()) for what, stream in exports.items()}))
"""


class Installation:
    until = staticmethod(until)

    def __init__(self, folder):
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.env |= {"EATERY_DATA_DIR": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        self.env["PYTHONPATH"] = str(ROOT)
        self.started = []

    def run(self, *arguments, status=0, **options):
        command = [BIN / "eatery", *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=240, **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def start(self, program, *arguments, env=None, **options):
        process = subprocess.Popen(
            [BIN / program, *arguments], env=self.env | (env or {}), cwd=self.folder, start_new_session=True, **options
        )
        self.started.append(process)
        return process

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", f"from ratings.models import *\n{code}").stdout.strip()

    def results(self):
        """The lines of every export."""
        return json.loads(self.python(EXPORTS))

    def stop(self):
        for process in self.started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self.started.clear()


def call(port, path, method="GET", body=None, token=""):
    """The answer's text, or "" if there is none or it is an error."""
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Token {token}"} if token else {})
    request = Request(f"http://127.0.0.1:{port}{path}", body and json.dumps(body).encode(), headers, method=method)
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.read().decode() or response.reason
    except OSError:
        return ""
