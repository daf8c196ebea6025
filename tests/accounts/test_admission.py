"""Sign-up that is closed or by invitation, and servers without guests."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from lxml import html

from listbuilder.accounts import admission
from listbuilder.accounts.administrator import setup_path
from listbuilder.accounts.models import Invitation, User
from listbuilder.leagues.services import clubs
from tests.accounts.test_accounts import sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def by_invitation(settings):
    settings.ROLLCALL_SIGN_UP = "invitation"


def test_an_invitation_from_the_page_makes_one_account(client, administrator):
    client.force_login(administrator)
    page = client.post(reverse("accounts:invitations"), {"note": "Bea"}, follow=True)
    [link] = html.fromstring(page.text).xpath("//input[@readonly]/@value")
    assert sign_up(Client()).status_code == 403
    assert sign_up(Client(), password="short", url=link).status_code == 200
    assert sign_up(Client(), url=link).status_code == 302
    assert "does not work" in sign_up(Client(), "cy", url=link).text
    assert User.objects.count() == 2


def test_an_invitation_that_is_old_withdrawn_or_just_used_makes_none(client, administrator):
    old, withdrawn = admission.invite(""), admission.invite("")
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    client.force_login(administrator)
    client.post(reverse("accounts:withdraw", args=[withdrawn.pk]))
    for each in (old, withdrawn):
        assert sign_up(Client(), url=each.get_absolute_url()).status_code == 403
    with pytest.raises(admission.NotInvited):
        admission.use(withdrawn.token, "")


def test_only_an_administrator_invites(client, member):
    client.force_login(member)
    withdraw = reverse("accounts:withdraw", args=[admission.invite("").pk])
    for address in (reverse("accounts:invitations"), withdraw):
        assert client.post(address).status_code == 403


def test_a_clubs_links_admit_while_they_work_and_it_has_an_owner(member):
    club = clubs.start(member, "Ada", name="Night Watch")
    join = reverse("leagues:join", args=[club.invitation])
    claim = reverse("leagues:claim", args=[clubs.add_player(club, "Cy", by=None).claim])
    assert sign_up(Client(), next=join).url == join
    assert sign_up(Client(), "cy", next=claim).url == claim
    for other in (reverse("leagues:join", args=["guess"]), club.get_absolute_url(), "/none/"):
        assert sign_up(Client(), "di", next=other).status_code == 403
    member.delete()
    assert sign_up(Client(), "di", next=join).status_code == 403


def test_a_closed_server_admits_its_first_administrator_and_nobody_else(client, settings):
    settings.ROLLCALL_SIGN_UP = "closed"
    assert "closed" in sign_up(client, url=admission.invite("").get_absolute_url()).text
    assert reverse("accounts:signup") not in client.get(reverse("accounts:login")).text
    sign_up(client, url=setup_path())
    assert User.objects.get().is_admin


def test_without_guests_a_visitor_stores_nothing_and_is_sent_to_log_in(client, settings, starters):
    settings.ROLLCALL_GUESTS = False
    assert "No account needed" not in client.get("/").text
    form, on_page = {"example": "drowned-court-500"}, {"Referer": "http://testserver/rosters/?q=a"}
    response = client.post(reverse("rosters:example"), form, headers=on_page, follow=True)
    assert response.context["next"] == "/rosters/?q=a"
    assert "Log in to do that" in response.text
    assert not User.objects.exists()
