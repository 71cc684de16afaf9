"""Time-outs for PostgreSQL. By default each end waits two hours for a peer that has vanished, and its locks stay."""

from typing import Any

# Seconds of silence before the first probe, seconds between probes, and probes.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
TIME_OUTS = {**KEEPALIVES, "connect_timeout": 10, "tcp_user_timeout": 30_000}


def have_the_server_probe(connection: Any, **kwargs: Any) -> None:
    """Not as options of the connection, which poolers refuse."""
    if connection.vendor == "postgresql":
        with connection.connection.cursor() as cursor:
            cursor.execute("; ".join(f"SET tcp_{name} = {value}" for name, value in KEEPALIVES.items()))
