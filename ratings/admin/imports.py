"""Imports in the browser: upload, see the dry run, mend, confirm, watch, and undo."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Max, Sum
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ratings.admin.forms import carried_out, done, submitted
from ratings.admin.import_forms import ReadingForm, UploadForm, field_name, in_the_forms_words
from ratings.models import Import, Upload
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.throttles import Uploading, throttled
from ratings.pipeline.uploads import blocks, orders
from ratings.queries import operations

ORDERS: dict[str, Callable[[Upload], None]] = {
    "confirm": orders.confirm,
    "retry": orders.retry,
    "discard": orders.discard,
}
OUTCOMES = {"added": "new", "known": "already known"}


@throttled(Uploading)
def imports(request: HttpRequest) -> HttpResponse:
    form = submitted(UploadForm, request)
    if form.is_valid():
        return redirect("admin:upload", orders.receive(form.cleaned_data["chosen"]).pk)
    made = Import.objects.annotate(stored=Sum("files__stored"), skipped=Sum("files__skipped")).order_by("-pk")
    page = page_of(made, parsed(Paged, request)["page"])
    reports = Upload.objects.filter(imported__in=[one.pk for one in page]).values_list("imported").annotate(Max("pk"))
    finished = [Upload.State.IMPORTED, Upload.State.UNDONE]
    upload_of = dict(reports)
    context = {
        "form": form,
        "unfinished": Upload.objects.exclude(state__in=finished).defer("report").order_by("-pk")[:50],
        "page": page,
        "rows": [(imported, upload_of.get(imported.pk)) for imported in page],
    }
    return render(request, "admin/imports/imports.html", context)


def upload(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk)
    if order := ORDERS.get(request.POST.get("do", "")):
        try:
            order(upload)
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            if order is orders.discard:
                return done(request, "The upload is discarded.", "admin:imports")
        return redirect("admin:upload", pk)
    form = submitted(ReadingForm, request, "check", upload=upload)
    if carried_out(form, lambda **values: orders.check_again(upload, form.options())):
        return redirect("admin:upload", pk)
    imported = upload.state == Upload.State.IMPORTED
    context = {
        "upload": upload,
        "report": worded(upload.report),
        "form": form,
        "failed": Upload.objects.set_aside().filter(pk=pk).exists(),
        "unattended": upload.busy and not upload.lease and not operations.living_workers(),
        "reading": operations.reading() if imported else None,
        "rating": operations.rating() if imported else None,
    }
    return render(request, "admin/imports/upload.html", context)


def worded(report: dict[str, Any]) -> dict[str, Any]:
    files = [
        file
        | {
            "columns": [(field_name(field), column) for field, column in file["columns"]],
            "counts": [(OUTCOMES.get(outcome, outcome), rows) for outcome, rows in file["counts"]],
            "skips": [(row, in_the_forms_words(cause), alike) for row, cause, alike in file["skips"]],
        }
        for file in report.get("files", ())
    ]
    causes = {
        key: [(name, in_the_forms_words(cause)) for name, cause in report.get(key, ())]
        for key in ("refused", "passed_over")
    }
    return report | causes | {"files": files}


def skipped_rows(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    upload = get_object_or_404(Upload, pk=pk)
    if not upload.blocks.filter(file=blocks.SKIPPED_ROWS).exists():
        raise Http404("No row of that upload was skipped.")
    headers = {"Content-Disposition": f'attachment; filename="skipped-{pk}.csv"'}
    rows = blocks.contents(upload, blocks.SKIPPED_ROWS)
    return StreamingHttpResponse(rows, content_type="text/csv; charset=utf-8", headers=headers)


def undo(request: HttpRequest, pk: int) -> HttpResponse:
    imported = get_object_or_404(Import, pk=pk)
    if request.method == "POST":
        return redirect("admin:upload", orders.undo(imported).pk)
    stored = imported.files.values_list("kind").annotate(Sum("stored")).order_by("kind")
    return render(request, "admin/imports/undo.html", {"imported": imported, "stored": stored})
