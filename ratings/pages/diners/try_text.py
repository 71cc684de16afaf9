"""The one page that runs the reader during a request. It stores nothing."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.models import Aspect
from ratings.pages.diners.forms import TryForm
from ratings.pages.throttles import Trying, throttled
from ratings.pipeline.learning.live import live_reader
from ratings.queries.marks import Mark, Tone, tone_of
from ratings.reading.results import ENGLISH

EXAMPLE = "I had the mushroom risotto. It was tiny but delicious. We had to shout to hear each other, though."
FEELINGS = {1: "Strong complaint", 2: "Complaint", 3: "Neutral", 4: "Praise", 5: "High praise"}


@dataclass(frozen=True, slots=True)
class Finding:
    aspect: str
    target: str
    words: str
    feeling: str
    tone: Tone
    confidence: float


@throttled(Trying)
def try_text(request: HttpRequest) -> HttpResponse:
    form = TryForm(request.POST if request.method == "POST" else None, initial={"text": EXAMPLE})
    if not form.is_valid():
        return render(request, "diners/try.html", {"form": form})
    text = form.cleaned_data["text"]
    [reading] = live_reader().read([text])
    tree = Aspect.objects.taxonomy()
    marks = [Mark(*mention.span, "target") for mention in reading.mentions]
    findings = []
    for opinion in reading.opinions:
        aspect, tone = tree.nodes[tree.resolve(opinion.aspect)].name, tone_of(opinion.sentiment)
        target, words = (span.of(text) if span else "" for span in (opinion.target, opinion.words))
        findings.append(Finding(aspect, target, words, FEELINGS[opinion.sentiment], tone, opinion.confidence))
        marks.append(Mark(*(opinion.words or opinion.target or opinion.sentence), tone, aspect))
        if opinion.target:
            marks.append(Mark(*opinion.target, "target"))
    context = {
        "form": form,
        "text": text,
        "marks": marks,
        "findings": findings,
        "dishes": list(dict.fromkeys(mention.span.of(text) for mention in reading.mentions)),
        "english": reading.language == ENGLISH,
    }
    return render(request, "diners/try.html", context)
