"""A saved roster that holds one 5th-edition platoon."""

from types import SimpleNamespace

from django.urls import reverse

from listbuilder.codices import library
from listbuilder.rosters import services
from tests.roster.units.armies import Army


def saved_platoon(owner, revision):
    army = Army(library.game_data(revision), "Imperial Guard", "Infantry Platoon")
    for option in ("Flamer", "Missile Launcher", "Chimera"):
        army.take("Infantry Squad", option)
    record = services.create(owner, army.roster, revision)

    def units():
        record.refresh_from_db()
        return services.report_for(record).units

    url = reverse("rosters:correct", args=[record.pk, army.top_id])
    return SimpleNamespace(record=record, url=url, units=units)
