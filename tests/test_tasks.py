from eatery_site.celery import app
from ratings.pipeline.stages import STAGES


def test_a_worker_knows_the_task_of_every_stage_that_its_sweep_offers():
    app.autodiscover_tasks(force=True)
    assert {stage.task for stage in STAGES} == {name for name in app.tasks if not name.startswith("celery.")}
