from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.clubs.models import Club
from tournaments.clubs.views.common import for_teachers


@for_teachers
def pupils(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/pupils.html", {"club": club})
