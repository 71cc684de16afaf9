"""Who annotates, what they are asked, and what they answer. What is accepted becomes a `ratings.models.Label`."""

from annotation.models.answers import Answer, Batch
from annotation.models.people import Annotator, Invitation, Rules
from annotation.models.tasks import Campaign, Task

__all__ = ["Annotator", "Answer", "Batch", "Campaign", "Invitation", "Rules", "Task"]
