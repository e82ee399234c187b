from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from explorer import access


@require_safe
def systems(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"notebooks": access.readable(request.user)})
