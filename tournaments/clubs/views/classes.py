"""A teacher's classes, and the tabs Pupils and Settings."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import Visitor
from config.common.alphabet import alphabetical
from config.common.api.errors import ApiError
from config.common.direction import isolated
from tournaments.clubs import allowances, classes, pupils
from tournaments.clubs.forms import ClassForm, PupilForm
from tournaments.clubs.models import Club, Role
from tournaments.clubs.views.common import for_teachers, for_teachers_even_if_archived


@require_safe
@never_cache
def own_classes(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).user
    if user and user.is_pupil:
        return redirect("home")
    taught = Club.objects.filter(pk__in=Club.objects.taught_by(user) if user else [])
    counted = taught.annotate(size=Count("members", filter=Q(members__role=Role.PUPIL)))
    context = {
        "classes": sorted(
            counted, key=lambda club: (bool(club.archived_at), alphabetical(club.name))
        ),
        "most_classes": allowances.CLASSES_OF_A_TEACHER,
        "most_pupils": allowances.PUPILS_OF_A_TEACHER,
    }
    return render(request, "clubs/classes.html", context)


@require_safe
def what_is_stored(request: HttpRequest) -> HttpResponse:
    return render(request, "clubs/stored.html")


@for_teachers
@require_safe
def pupil_list(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/pupils.html", {"club": club, "pupils": pupils.in_order(club)})


@for_teachers
@require_http_methods(["GET", "POST"])
def edit_pupil(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    pupil = pupils.called(club, username)
    form = PupilForm(request.POST or None, initial={"name": pupil.name})
    if form.is_valid():
        pupils.rename(pupil, form.cleaned_data["name"])
        messages.success(request, _("The name is saved. The card works as before."))
        return redirect(club)
    return render(request, "clubs/pupil.html", {"club": club, "pupil": pupil, "form": form})


@for_teachers_even_if_archived
@require_POST
def remove_pupil(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    pupils.remove(pupils.called(club, username))
    messages.success(request, _("The pupil is removed, and their data is erased."))
    return redirect(club)


@for_teachers
@require_http_methods(["GET", "POST"])
def class_settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClassForm(request.POST or None, initial={"name": club.name})
    if form.is_valid():
        classes.rename(club, form.cleaned_data["name"])
        return redirect("class_settings", club.id)
    return render(request, "clubs/settings.html", {"club": club, "form": form})


@for_teachers_even_if_archived
@require_POST
def add_teacher(request: HttpRequest, club: Club) -> HttpResponse:
    typed = request.POST.get("username", "")
    try:
        added = classes.add_teacher(club, Visitor.of(request).as_player(), typed)
    except ApiError as refusal:
        messages.error(request, str(refusal))
    else:
        said = _("%(name)s is a teacher of this class, and finds it on their home page.")
        messages.success(request, said % {"name": isolated(added.user.username)})
    return redirect("class_settings", club.id)


@for_teachers_even_if_archived
@require_POST
def stay(request: HttpRequest, club: Club) -> HttpResponse:
    classes.stay(club, Visitor.of(request).as_player())
    return redirect(club)


@for_teachers_even_if_archived
@require_POST
def remove_teacher(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    teacher = get_object_or_404(club.teachers, user__username=username).user
    classes.remove_teacher(club, teacher)
    return redirect("classes") if teacher == request.user else redirect("class_settings", club.id)


@for_teachers
@require_POST
def archive(request: HttpRequest, club: Club) -> HttpResponse:
    classes.archive(club)
    return redirect(club)


@for_teachers_even_if_archived
@require_POST
def reopen(request: HttpRequest, club: Club) -> HttpResponse:
    classes.reopen(club)
    messages.success(request, _("The class is open again, and its cards work as before."))
    return redirect(club)


@for_teachers_even_if_archived
@require_POST
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    if "understood" not in request.POST:
        messages.error(request, _("Nothing is deleted. Tick the box if you are sure."))
        return redirect("class_settings", club.id)
    classes.delete(club)
    messages.success(request, _("The class is deleted, with all its pupils’ data."))
    return redirect("classes")
