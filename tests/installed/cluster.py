"""An installation with PostgreSQL, Redis and Celery workers, and the means to stop it at a chosen row."""

import subprocess
from itertools import count

import psycopg2

from tests.installed.installation import Installation
from tests.servers import query, until

AT_REST = """
SELECT NOT EXISTS (SELECT FROM ratings_pending WHERE attempts < 4 OR leased_until > now())
   AND NOT EXISTS (SELECT FROM ratings_progress WHERE rated <> revision)
   AND NOT EXISTS (SELECT FROM ratings_upload WHERE state IN ('checking', 'importing', 'undoing'))
   AND NOT EXISTS (SELECT FROM ratings_job)
"""
UPLOAD = """
from django.core.files import File
from django.db import transaction
from ratings.pipeline.uploads import orders
with transaction.atomic():
    upload = orders.receive([File(open(path, "rb"), path.rpartition("/")[2]) for path in {}])
    Upload.objects.filter(pk=upload.pk).update(state="checked")
    orders.confirm(upload)
"""


class Cluster(Installation):
    def __init__(self, folder, database, redis):
        super().__init__(folder)
        self.database, self.redis = database, redis
        self.env |= {"DATABASE_URL": database, "REDIS_URL": redis.url, "EATERY_LEASE_SECONDS": "2"}
        self.gates = []

    def worker(self, name, *arguments, **options):
        """One process, as if on a machine of its own: it has no file in common with the others."""
        home = self.folder / name
        home.mkdir()
        env = {"EATERY_DATA_DIR": str(home / "data"), "TMPDIR": str(home), "PGAPPNAME": name}
        command = "-A", "eatery_site", "worker", "--concurrency=1", "--loglevel=INFO", f"--hostname={name}@test"
        with (home / "log").open("w") as log:
            return self.start("celery", *command, *arguments, env=env, stdout=log, stderr=subprocess.STDOUT, **options)

    def log(self, name):
        return (self.folder / name / "log").read_text()

    def takes_messages(self, name):
        """Whether a task reaches the worker through Redis: its sweep would hide that it had stopped listening."""
        before = self.log(name).count("succeeded in")
        self.python("from ratings.pipeline.work import wake; wake()")
        return until(lambda: self.log(name).count("succeeded in") > before)

    def ingest(self, *paths, name="importer"):
        env = {"EATERY_DATA_DIR": str(self.folder / name), "PGAPPNAME": name}
        return self.start("eatery", "ingest", *paths, env=env)

    def upload(self, *paths):
        """As an admin does, without waiting to see the check."""
        self.python(UPLOAD.format([str(path) for path in paths]))

    def ask(self, statement, *parameters):
        return query(self.database, statement, *parameters)[0][0]

    def count(self, rows):
        return self.ask(f"SELECT count(*) FROM ratings_{rows}")

    def waiting_for_a_lock(self):
        """The names of the processes."""
        waiting = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = %s"
        return {name for [name] in query(self.database, waiting, self.database.rpartition("/")[2])}

    def gate(self, table, condition="true"):
        self.gates.append(Gate(self.database, table, condition))
        return self.gates[-1]

    def settled(self):
        until(lambda: self.ask(AT_REST))
        return self.results()

    def stop(self):
        super().stop()
        for gate in self.gates:
            gate.open()


class Gate:
    """Holds whoever inserts such a row, inside their transaction. So a fault always lands mid-work."""

    numbers = count(1)

    def __init__(self, database, table, condition):
        self.database, self.number = database, next(self.numbers)
        self.keeper = psycopg2.connect(database)
        self.keeper.autocommit = True
        self.keeper.cursor().execute(f"""
            SELECT pg_advisory_lock({self.number});
            CREATE FUNCTION gate{self.number}() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({self.number}); RETURN NEW; END';
            CREATE TRIGGER gate{self.number} BEFORE INSERT ON ratings_{table}
                FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION gate{self.number}();
        """)

    def holding(self):
        held = """SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
                  WHERE locktype = 'advisory' AND classid = 0 AND objid = %s AND NOT granted"""
        return {name for [name] in query(self.database, held, self.number)}

    def wait_for(self, *names):
        until(lambda: self.holding() >= set(names))

    def open(self):
        self.keeper.close()
