"""Where PostgreSQL's defaults do not suit Eatery."""

from typing import Any

# By default each end waits two hours for a peer that has vanished, and its locks stay. These are the seconds of
# silence before the first probe, the seconds between probes, and the probes.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
TIME_OUTS = {**KEEPALIVES, "connect_timeout": 10, "tcp_user_timeout": 30_000}
# Behind a long queue the planner thinks that a claim is worth compiling, which takes longer than running it.
SESSION = {f"tcp_{name}": value for name, value in KEEPALIVES.items()} | {"jit": "off"}


def set_up_session(connection: Any, **kwargs: Any) -> None:
    """Not as options of the connection, which poolers refuse."""
    if connection.vendor == "postgresql":
        with connection.connection.cursor() as cursor:
            cursor.execute("; ".join(f"SET {name} = {value}" for name, value in SESSION.items()))
