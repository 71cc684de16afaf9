import os
import socket
import sqlite3
from contextlib import closing

from eatery_site.bodies import largest_body
from tests.installed.installation import call

ADD_A_REVIEW = """
from ratings.pipeline import queue
place = Restaurant.objects.create(slug="the-quay", name="The Quay")
review = Review.objects.create(restaurant=place, text="The staff were lovely.")
queue.enqueue([(review.pk, place.pk)], urgent=True)
"""


def count(site, table):
    try:
        with closing(sqlite3.connect(f"file:{site.folder}/data/eatery.sqlite3?mode=ro", uri=True)) as database:
            return database.execute(f"SELECT count(*) FROM ratings_{table}").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def group_is_gone(process):
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_an_import_killed_halfway_ends_with_the_same_ratings_and_a_third_run_changes_nothing(
    site, demo_folder, undisturbed
):
    site.start("eatery", "ingest", demo_folder)
    site.until(lambda: count(site, "reading"))
    site.stop()
    assert count(site, "pending")

    site.run("ingest", demo_folder)
    assert site.results() == undisturbed

    progress = "print(list(Progress.objects.order_by('pk').values()), Review.objects.count())"
    before = site.python(progress)
    site.run("ingest", demo_folder)
    assert site.python(progress) == before


def test_serve_brings_its_own_worker_which_does_not_outlive_it(site, port):
    server = site.start("eatery", "serve", "--port", str(port))
    site.until(lambda: call(port, "/healthz") == "ok\n")
    site.python(ADD_A_REVIEW)
    site.until(lambda: count(site, "aspectrating"))
    assert "The Quay" in call(port, "/restaurants/the-quay/")

    server.kill()
    server.wait()
    site.until(lambda: group_is_gone(server))


def test_a_large_body_is_refused_unread_except_where_files_are_sent(site, port):
    def status(path, *headers, body=b""):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as visitor:
            visitor.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode() + body)
            return int(visitor.recv(12)[-3:])

    def offering(megabytes, path):
        return status(path, f"Content-Length: {megabytes * 10**6}", "Expect: 100-continue")

    site.start("eatery", "serve", "--port", str(port))
    site.until(lambda: call(port, "/healthz"))
    own = "restaurants/caf%C3%A9/my-review"
    most = {"/admin/imports/": 200, f"/{own}/write/": 94, f"/api/v1/{own}/photos/": 31, "/try/": 2, "/no%FFwhere": 2}
    for path, megabytes in most.items():
        assert (offering(megabytes, path), offering(megabytes + 2, path)) == (100, 413), path
    assert status("/try/", "Content-Length: 200000000") == 413
    # Just up to the limit, so that the server hangs up on nothing unread.
    endless = b"ffffff\r\n".ljust(largest_body("/try/"), b"a")
    assert status("/try/", "Transfer-Encoding: chunked", body=endless) == 413


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in site.run("serve", "--port", str(port), status=1).stderr


def test_analyze_and_help_write_nothing_to_disk(site):
    site.run("--help")
    site.run("help")
    assert "portion" in site.run("analyze", "--format=jsonl", "-", input='{"text": "The pizza was tiny."}').stdout
    assert not list(site.folder.iterdir())


def test_the_secret_key_is_generated_once_and_only_its_owner_can_read_it(site):
    key = "from django.conf import settings; print(settings.SECRET_KEY)"
    assert site.python(key) == site.python(key) == (site.folder / "data" / "secret-key").read_text()
    assert (site.folder / "data" / "secret-key").stat().st_mode & 0o777 == 0o600
