from eatery_site.celery import app


def test_a_worker_knows_the_task_that_the_bell_names():
    app.autodiscover_tasks(force=True)
    assert {name for name in app.tasks if not name.startswith("celery.")} == {"ratings.tasks.take_turns"}
