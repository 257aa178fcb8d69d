from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts.forms import NicknameForm
from accounts.visitors import Visitor
from config.limits import Limit


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    destination = request.GET.get("next", "/")
    if not url_has_allowed_host_and_scheme(destination, allowed_hosts=None):
        destination = "/"
    if visitor.is_registered:
        return HttpResponseRedirect(destination)
    posted = request.POST if request.method == "POST" else None
    form = NicknameForm(posted, initial={"name": visitor.name})
    if form.is_valid():
        if visitor.user:
            Limit.RENAMES.spend(visitor.user.pk)
        visitor.rename(form.cleaned_data["name"])
        return HttpResponseRedirect(destination)
    return render(request, "accounts/rename.html", {"form": form})
