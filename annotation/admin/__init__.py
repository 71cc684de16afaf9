"""Running the crowd, on the site's admin desk. The views are named here and imported later, to keep start-up quick."""

from annotation import models
from annotation.models.people import REVIEW
from ratings.admin.desk import Task, desk

CAMPAIGNS, INVITE, BAR = "annotation.change_campaign", "annotation.add_invitation", "annotation.change_annotator"
PAGES = [
    ("campaigns/", "campaigns.campaigns", "campaigns", CAMPAIGNS),
    ("campaigns/new/", "campaigns.campaign", "campaign-new", CAMPAIGNS),
    ("campaigns/<int:pk>/", "campaigns.campaign", "campaign", CAMPAIGNS),
    ("invitations/", "people.invitations", "invitations", INVITE),
    ("invitations/<int:pk>/revoke/", "people.revoke", "invitation-revoke", INVITE),
    ("annotators/", "people.annotators", "annotators", BAR),
    ("annotators/<int:pk>/", "people.bar", "annotator-bar", BAR),
]
TASKS = [
    ("Campaigns", "Choose which reviews volunteers check, and follow their progress.", "admin:campaigns", CAMPAIGNS),
    ("Invitations", "Make links for annotators and reviewers, or let anyone join.", "admin:invitations", INVITE),
    ("Annotators", "See each one’s accuracy and pace, and bar those who do harm.", "admin:annotators", BAR),
    ("Agreement", "How far annotators agree, and which aspects they confuse.", "annotate-agreement", REVIEW),
]

for route, view, name, permission in PAGES:
    desk.page(f"annotation/{route}", f"annotation.admin.{view}", name, permission)
for task in TASKS:
    desk.offer(Task("Annotation", *task))
desk.offer(
    Task(
        "Annotation",
        "Reviewers’ queue",
        "Settle what annotators disagree on.",
        "annotate-review",
        REVIEW,
        waiting=lambda: models.Task.objects.for_reviewers().count(),
    )
)
