from django.urls import path

from annotation.pages import annotating, impact, joining, reviewing

urlpatterns = [
    path("", annotating.home, name="annotate"),
    path("guide/", annotating.guide, name="annotate-guide"),
    path("join/", joining.open_door, name="annotate-join"),
    path("join/<slug:token>/", joining.invitation, name="annotate-invitation"),
    path("start/", annotating.start, name="annotate-start"),
    path("task/", annotating.task, name="annotate-task"),
    path("task/<int:pk>/", annotating.answer, name="annotate-answer"),
    path("task/<int:pk>/undo/", annotating.undo, name="annotate-undo"),
    path("task/<int:pk>/lesson/", annotating.lesson, name="annotate-lesson"),
    path("changes/", impact.impact, name="annotate-impact"),
    path("review/", reviewing.queue, name="annotate-review"),
    path("review/<int:pk>/", reviewing.decide, name="annotate-decide"),
    path("agreement/", reviewing.agreement, name="annotate-agreement"),
]
