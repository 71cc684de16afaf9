"""A campaign over the whole site, and an annotator at work on it."""

from collections.abc import Iterator

from bench import ADMIN_MS, Bench, finish
from figures import Figure
from timing import PAGE_MS, p95, request_ms

from annotation.admin.forms import CampaignForm
from annotation.models import Answer, Campaign
from annotation.stages import FILL

TASKS = 40


def campaign(bench: Bench) -> Iterator[Figure]:
    def fill() -> None:
        while FILL.step():
            pass

    def next_task() -> float:
        return request_ms(bench.clock, bench.admin.get, "/annotate/task/", status=200)

    usual = {field.name: field.value() for field in CampaignForm() if field.value()}
    starting = bench.post("/admin/annotation/campaigns/new/", usual | {"name": "Benchmark", "do": "save"})
    yield Figure("admin: start a campaign", starting, "ms", ADMIN_MS)
    yield Figure("admin: start a campaign, until its tasks are chosen", bench.seconds(fill), "s")

    shown, sent = [], []
    for number in range(TASKS):
        if number % usual["batch_size"] == 0:
            bench.post("/annotate/start/", {"campaign": ""})
        shown.append(next_task())
        offered = Answer.objects.get(annotator__user__username="benchmark", state=Answer.State.OFFERED)
        sent.append(bench.post(f"/annotate/task/{offered.pk}/", {"do": "none", "dish": "ambiguous", "sentiment": 4}))
    yield Figure("GET an annotator's next task, p95", p95(shown), "ms", PAGE_MS)
    yield Figure("POST an answer, p95", p95(sent), "ms", PAGE_MS)

    # The worst case: the whole queue is walked, and none of it fits.
    bench.post("/annotate/start/", {"campaign": Campaign.objects.create(name="Empty", filled_to=None).pk})
    yield Figure("GET the next task of a finished campaign", min(next_task() for _ in range(3)), "ms", PAGE_MS)
    finish()
