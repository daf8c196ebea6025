import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from listbuilder.accounts.administrator import setup_path
from listbuilder.accounts.guests import merge_guest
from listbuilder.accounts.models import User
from listbuilder.accounts.signals import guest_merged
from listbuilder.rosters.models import Roster
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, username="bea", password=PASSWORD, url=None, **more):
    data = {"username": username, "password": password, **more}
    return client.post(url or reverse("accounts:signup"), data)


def log_in(client, username="ada", password=PASSWORD, **more):
    return client.post(
        reverse("accounts:login"), {"username": username, "password": password}, **more
    )


@pytest.fixture
def start_roster(starters):
    def start(client, **more):
        faction = starters.factions.first()
        return client.post(reverse("rosters:new"), {"faction": faction.pk, "points": 500, **more})

    return start


def test_looking_around_makes_no_user(client):
    client.get("/")
    assert not User.objects.exists()


def test_a_visitor_becomes_one_guest_and_the_open_pages_forms_keep_working(start_roster):
    client = Client(enforce_csrf_checks=True)
    token = str(client.get("/").context["csrf_token"])
    for _ in range(2):
        assert start_roster(client, csrfmiddlewaretoken=token).status_code == 302
    assert User.objects.get().is_guest
    assert Roster.objects.count() == 2


def test_signing_up_keeps_a_guests_rosters_and_ends_the_guests_session(client, start_roster):
    start_roster(client)
    old_session = Client()
    old_session.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client)
    owner = Roster.objects.get().owner
    assert (owner.username, owner.is_member, get_user(client)) == ("bea", True, owner)
    assert not get_user(old_session).is_authenticated


def test_logging_in_hands_a_guests_rosters_over(client, member, start_roster):
    start_roster(client)
    log_in(client)
    assert Roster.objects.get().owner == member == User.objects.get()


def test_a_failed_log_in_leaves_the_guest_as_they_were(client, member, start_roster):
    start_roster(client)
    log_in(client, password="wrong")
    assert Roster.objects.get().owner == get_user(client) != member


def test_a_merge_is_announced_and_survives_a_row_that_both_have(member, make_user):
    guest, heard = make_user("guest", is_guest=True), []
    both, only_guests = Group.objects.create(name="both"), Group.objects.create(name="guest's")
    guest.groups.add(both, only_guests)
    member.groups.add(both)

    def listen(guest, user, **_):
        heard.append((guest.username, user.username))

    guest_merged.connect(listen)
    merge_guest(guest=guest, user=member)
    guest_merged.disconnect(listen)
    assert heard == [("guest", "ada")]
    assert set(member.groups.all()) == {both, only_guests}


def test_a_name_is_one_account_in_any_letter_case(client, member):
    assert "That name is taken" in sign_up(client, "ADA").text
    log_in(client, "Ada")
    assert get_user(client) == member


def test_a_weak_password_is_refused(client):
    assert "too common" in sign_up(client, password="password").text
    assert not User.objects.exists()


@pytest.mark.parametrize(("asked", "reached"), [("/data/", "/data/"), ("//x.invalid/", "/")])
def test_signing_up_returns_only_to_a_page_of_this_site(client, asked, reached):
    assert sign_up(client, next=asked).url == reached


def test_five_wrong_passwords_pause_that_name_but_not_the_rest_of_the_club(member, make_user):
    for spelling in ("ada", "Ada", "ADA", " ada", "adA"):
        log_in(Client(), spelling, "wrong")
    paused = log_in(Client())
    assert paused.status_code == 429
    assert "Too many attempts" in paused.text
    assert log_in(Client(), make_user("bea").username).status_code == 302


def test_logging_out_takes_a_post(client, member):
    client.force_login(member)
    assert client.get(reverse("accounts:logout")).status_code == 405
    client.post(reverse("accounts:logout"))
    assert not get_user(client).is_authenticated


def test_changing_the_password_logs_out_other_devices_only(client, member):
    other = Client()
    client.force_login(member)
    other.force_login(member)
    new = "a-new-long-password"
    data = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    client.post(reverse("accounts:password"), data)
    assert get_user(client).check_password(new)
    assert not get_user(other).is_authenticated


def test_a_member_can_change_their_email(client, member):
    client.force_login(member)
    client.post(reverse("accounts:account"), {"email": "ada@example.org"})
    assert User.objects.get().email == "ada@example.org"


def test_a_guest_is_asked_to_log_in_for_members_pages_by_htmx_too(client, make_user):
    client.force_login(make_user("guest", is_guest=True))
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"
    htmx = {"HX-Request": "true", "HX-Current-URL": "http://testserver/data/"}
    assert client.get("/accounts/", headers=htmx)["HX-Redirect"] == "/accounts/login/?next=/data/"


def test_the_administrators_link_works_once(client):
    link = setup_path()
    assert sign_up(client, url=reverse("accounts:setup", args=["guess"])).status_code == 404
    sign_up(client, "root", url=link)
    assert sign_up(Client(), "second", url=link).status_code == 404
    assert User.objects.get().is_admin
    assert setup_path() is None


def test_an_ordinary_sign_up_is_never_the_administrator(client):
    sign_up(client, is_superuser="on", admin="on")
    assert not User.objects.get().is_admin
