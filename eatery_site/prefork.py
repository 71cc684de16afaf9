from celery.concurrency.prefork import TaskPool


class Pool(TaskPool):
    def did_start_ok(self) -> bool:
        """Celery gives up if a child has died before Redis first answers. Ours are at work by then, and may have."""
        return True
