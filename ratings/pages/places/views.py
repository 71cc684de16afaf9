from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def soon(request: HttpRequest, **names: object) -> HttpResponse:
    return render(request, "base.html")
