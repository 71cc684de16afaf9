import pytest

from annotation import measures
from annotation.models import Annotator, Answer, Batch, Campaign, Task
from ratings.models import User
from tests.annotation.scenes import TINY

pytestmark = pytest.mark.django_db


def test_agreement_takes_the_campaigns_latest_tasks_that_have_blind_answers_which_count():
    tiny = [TINY | {"implicit": False}]
    ours, theirs = (Campaign.objects.create(name=name) for name in ("Ours", "Theirs"))
    ann, bob, cheat = (
        Batch.objects.create(annotator=Annotator.objects.create(user=User.objects.create(username=name)), size=9)
        for name in ("ann", "bob", "cheat")
    )
    Annotator.objects.filter(user__username="cheat").update(barred=True)

    def task(answers, kind=Task.Kind.MARK, campaign=ours):
        made = campaign.tasks.create(kind=kind, sentence_start=0, sentence_end=21, proposal=[], quorum=2, seats=2)
        for batch, said in answers.items():
            made.answers.create(annotator=batch.annotator, batch=batch, said=said, state=Answer.State.GIVEN)

    def agreed(campaign, most):
        [whether_any, *_] = measures.agreement_in(campaign, most).figures
        return whether_any.units, whether_any.absolute

    task({ann: tiny, bob: []})
    task({ann: tiny, bob: tiny, cheat: []})
    task({ann: tiny, bob: []}, campaign=theirs)
    task({ann: tiny, bob: []}, kind=Task.Kind.VERIFY)
    task({cheat: []})
    task({})
    assert [agreed(ours, 1), agreed(ours, 9), agreed(None, 1), agreed(None, 9)] == [
        (1, 1),
        (2, 1 / 2),
        (1, 0),
        (3, 1 / 3),
    ]
