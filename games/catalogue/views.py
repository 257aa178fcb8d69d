from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import Visitor
from config.common.address import invitation_address
from config.common.limits import Limit
from games.catalogue.files import write_file
from games.catalogue.forms import DesignerForm, UploadForm
from games.catalogue.groups import in_groups
from games.catalogue.ownership import why_cannot_add
from games.catalogue.presenting import rules_in_full
from games.catalogue.previews import preview_of_ruleset
from games.models import Ruleset

SHARED_ON_A_PAGE = 24
NAME_LENGTH = 60


@require_safe
def catalogue(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).user
    shared = Ruleset.objects.filter(public=True, built_in=False).select_related("owner")
    context = {
        "groups": in_groups(Ruleset.objects.filter(built_in=True)),
        "own": user.rulesets.all() if user else [],
        "shared": Paginator(shared, SHARED_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "catalogue/catalogue.html", context)


@require_safe
def ruleset_page(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    built_in = Ruleset.objects.filter(built_in=True).exclude(pk=ruleset.pk)
    context = {
        "ruleset": ruleset,
        "is_own": ruleset.is_owned_by(Visitor.of(request).user),
        "related": [each for each in built_in if each.rules.play == ruleset.rules.play != "race"],
        "link": invitation_address(request) + ruleset.get_absolute_url(),
        "link_preview": preview_of_ruleset(ruleset),
        **rules_in_full(ruleset.rules),
    }
    return render(request, "catalogue/ruleset.html", context)


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    text = write_file(get_object_or_404(Ruleset, slug=slug))
    disposition = content_disposition_header(as_attachment=True, filename=f"{slug}.toml")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(text, "application/toml; charset=utf-8", headers=headers)


@login_required
@require_http_methods(["GET", "POST"])
def design(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """A new ruleset, which begins as a copy if there is a `slug`."""
    owner = Visitor.of(request).as_player()
    if request.method == "POST":
        form = _posted_form(request, Ruleset(owner=owner))
        if reason := why_cannot_add(owner):
            form.add_error("name", reason)
        return _save_or_show(request, form)
    initial = DesignerForm.values_for({})
    if slug:
        original = get_object_or_404(Ruleset, slug=slug)
        # Translators: The name of a ruleset that is a copy of another.
        copy = _("%(name)s (copy)")
        name = copy % {"name": original.shown_name[: NAME_LENGTH - len(copy % {"name": ""})]}
        initial = DesignerForm.values_for(original.keys) | {"name": name}
    return _designer(request, DesignerForm(initial=initial))


@login_required
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = _owned(request, slug)
    if request.method == "POST":
        return _save_or_show(request, _posted_form(request, ruleset))
    initial = DesignerForm.values_for(ruleset.keys)
    return _designer(request, DesignerForm(instance=ruleset, initial=initial))


@login_required
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    form = _posted_form(request, Ruleset())
    form.full_clean()
    context = rules_in_full(form.rules) if form.rules else {}
    return render(request, "catalogue/_preview.html", context | {"errors": form.rule_errors()})


@login_required
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    Limit.RULE_CHECKS.spend(request.user.pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render(request, "catalogue/upload.html", {"form": form})
    name, description, keys, _position = form.cleaned_data["file"]
    values = DesignerForm.values_for(keys) | {"name": name, "description": description}
    return _designer(request, DesignerForm(values))


@login_required
@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = _owned(request, slug)
    ruleset.delete()
    done = _("“%(name)s” is deleted. Games played under it are kept.")
    messages.success(request, done % {"name": ruleset.name})
    return redirect("catalogue")


def _owned(request: HttpRequest, slug: str) -> Ruleset:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    if not ruleset.is_owned_by(Visitor.of(request).user):
        raise PermissionDenied
    return ruleset


def _posted_form(request: HttpRequest, ruleset: Ruleset) -> DesignerForm:
    Limit.RULE_CHECKS.spend(request.user.pk)
    return DesignerForm(request.POST, instance=ruleset)


def _save_or_show(request: HttpRequest, form: DesignerForm) -> HttpResponse:
    return redirect(form.save()) if form.is_valid() else _designer(request, form)


def _designer(request: HttpRequest, form: DesignerForm) -> HttpResponse:
    return render(request, "catalogue/designer.html", {"form": form, "sections": form.sections()})
