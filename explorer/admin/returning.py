"""From a page of the site to a form, and back: `?next=` names the page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from explorer.admin.purpose import purpose_of
from explorer.admin.scope import ScopedAdmin
from explorer.models import Notebook
from explorer.notebooks.versions import Record


def way_back(request: HttpRequest) -> str:
    """The path that `?next=` names, if it is on this site. Otherwise ""."""
    path = request.GET.get("next", "")
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_local and path.isprintable() else ""


def _address(record: Record) -> str:
    """What the record's own pages start with."""
    if isinstance(record, Notebook):
        return reverse("system", args=[record.slug])
    return record.get_absolute_url()


class ReturningAdmin(ScopedAdmin):
    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        record = super().get_object(request, object_id, from_field)
        purpose_of(request).old_address = _address(record)
        return record

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        context["way_back"] = way_back(request)
        context["title"] = context["title"].replace("Change ", "Edit ")
        return super().render_change_form(request, context, *args, **options)

    def response_add(
        self, request: HttpRequest, obj: Record, *args: Any, **more: Any
    ) -> HttpResponse:
        return self._onward(request, obj)

    def response_change(self, request: HttpRequest, obj: Record) -> HttpResponse:
        return self._onward(request, obj)

    def _onward(self, request: HttpRequest, record: Record) -> HttpResponse:
        """Says that the record is saved, and goes where the pressed button leads."""
        purpose = purpose_of(request)
        back, old = way_back(request), purpose.old_address
        if old and back.startswith(old):  # A new slug has moved the page that they came from.
            back = _address(record) + back.removeprefix(old)
        # Never this request's own path, which may be that of an old version.
        if "_continue" in request.POST:
            form = f"admin:explorer_{self.opts.model_name}_change"
            back = reverse(form, args=[record.pk], query={"next": back} if back else None)
        elif "_addanother" in request.POST:
            back = reverse(f"admin:explorer_{self.opts.model_name}_add", query=request.GET or None)
        elif not back:
            back = self.response_post_save_change(request, record)["Location"]
        done = "Recovered" if purpose.loss or purpose.recovering else "Saved"
        messages.success(request, f"{done} “{record}”.")
        return HttpResponseRedirect(back)
