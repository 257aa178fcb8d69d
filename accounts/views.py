from typing import Any

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import automation, data
from accounts.forms import ConfirmByNameForm, DeleteAccountForm, NicknameForm
from accounts.visitors import Visitor
from config.common.limits import Limit
from config.common.streaming import download


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    destination = request.GET.get("next", "/")
    if not url_has_allowed_host_and_scheme(destination, allowed_hosts=None):
        destination = "/"
    if visitor.is_registered:
        return HttpResponseRedirect(destination)
    posted = request.POST if request.method == "POST" else None
    form = NicknameForm(posted, initial={"name": visitor.name}, names_in_use=visitor.names_nearby())
    if form.is_valid():
        visitor.rename(form.cleaned_data["name"])
        return HttpResponseRedirect(destination)
    return render(request, "accounts/rename.html", {"form": form})


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Somebody took the name between the form's check and the save.
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)


# The password is asked for before the form, so that nobody has to type an address twice.
change_email = login_required(reauthentication_required(allauth.EmailView.as_view()))


@login_required
@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).as_player()
    context = {"emails": EmailAddress.objects.filter(user=user), "two_factor": is_mfa_enabled(user)}
    return render(request, "accounts/account.html", context)


@login_required
@require_safe
@never_cache
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    user = Visitor.of(request).as_player()
    Limit.DOWNLOADS.spend(user.pk)
    return download(request, data.archive(user), "application/zip", f"tercet-{user.username}.zip")


@login_required
@reauthentication_required(allow_get=False)  # type: ignore[untyped-decorator]
@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).as_player()
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    auth.logout(request)
    data.delete_account(user)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


@login_required
@require_http_methods(["GET", "POST"])
def automate(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).as_player()
    form = ConfirmByNameForm(user, request.POST if request.method == "POST" else None)
    try:
        automation.require_possible(user)
        if form.is_valid():
            automation.automate(user)
    except automation.AutomationError as error:
        return render(request, "accounts/automate.html", {"obstacle": str(error)})
    if not user.is_automated:
        return render(request, "accounts/automate.html", {"form": form})
    messages.success(request, _("This account is a program’s. The program needs an API token."))
    return redirect("account")
