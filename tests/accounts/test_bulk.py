import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from tests.support.clients import PASSWORD
from tests.support.inprocess import browser, moderate

pytestmark = pytest.mark.django_db


@pytest.fixture
def teacher():
    client = browser("teacher", is_staff=True)
    rights = Permission.objects.filter(codename__in=["add_user", "change_user"])
    User.objects.get().user_permissions.set(rights)
    return client


def use(link):
    """Who one is after choosing a password through a link."""
    client = Client(HTTP_HOST="testserver")
    form = client.get(link, follow=True)
    client.post(form.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})
    return client.get("/api/v1/me/").json().get("username")


def test_each_slip_lets_its_pupil_in_once(teacher):
    page = teacher.post("/accounts/bulk/", {"names": " Ada King\r\n\r\nO'Neil, Zoë \r\n"})
    links = [link for _, link in page.context["slips"]]
    assert [use(link) for link in links * 2] == ["Ada.King", "ONeil.Zoë", None, None]
    assert page.text.count('class="qr-code"') == 2


def test_a_pasted_lists_numbers_and_addresses_stay_out_of_usernames(teacher):
    names = "1. Ada King\n2)\tBo\n• \u200eCy\nDi Rossi <di@example.org>\n7.Eve"
    slips = teacher.post("/accounts/bulk/", {"names": names}).context["slips"]
    assert [user.username for user, _ in slips] == ["Ada.King", "Bo", "Cy", "Di.Rossi", "7.Eve"]


def test_faults_are_given_by_line_and_nothing_is_made(teacher):
    page = teacher.post("/accounts/bulk/", {"names": "ada\nTEACHER\n\nADA\n<b>\nAnn, Bob, Cy"})
    faults = page.context["form"].errors["names"]
    assert [fault.partition(",")[0] for fault in faults] == ["Line 2", "Line 4", "Line 5", "Line 6"]
    assert User.objects.count() == 1


def test_a_slip_resets_a_password_but_never_that_of_other_staff(teacher):
    User.objects.create_user("ada", password="forgotten")
    User.objects.create_superuser("head")
    [(_, link)] = teacher.post("/accounts/bulk/", {"names": "ADA", "reset": "on"}).context["slips"]
    assert use(link) == "ada"
    assert "cannot reset" in teacher.post("/accounts/bulk/", {"names": "head", "reset": "on"}).text


def test_the_admin_prints_slips_too():
    page = moderate("print_links", User.objects.create_user("ada").pk, model="accounts/user")
    assert use(page.context["slips"][0][1]) == "ada"


def test_only_staff_with_the_right_make_accounts(client):
    assert (
        browser("ada", is_staff=True).post("/accounts/bulk/", {"names": "bob"}).status_code == 403
    )
    assert client.post("/accounts/bulk/", {"names": "bob"}).url.startswith("/accounts/login/")
