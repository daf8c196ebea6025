"""Schemathesis on the API, in this process, with a token and the ids of things that exist.

It makes requests from the OpenAPI description, both sound and not. Most are then pointed at real
objects, and most files are real ones with a few faults, since random ones stop at 404 and 422.
"""

from collections import Counter
from functools import cache
from random import Random

import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from listbuilder.api import tokens
from listbuilder.codices.models import CodexEntry
from listbuilder.leagues.models import Event
from listbuilder.rosters.models import Roster
from tests.fuzz import samples
from tests.fuzz.cases import damaged
from tests.fuzz.isolation import isolated
from tests.fuzz.mutations import NUMBERS, WORDS

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@cache
def _files(path, game):
    """A roster can be replaced only by one of the same game."""
    if path.endswith("/odds"):
        return samples.attacks(False)
    rosters = samples.rosters(False) + samples.text_lists(False)
    return [each for each in rosters if each.data.id == game or not path.endswith("}")]


class Api:
    """`user` has a roster, and is in a club with an event."""

    def __init__(self, user):
        with isolated():
            self.schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
        self.schema.config.generation.update(with_security_parameters=False)
        self.operations = [each.ok() for each in self.schema.get_all_operations()]
        self.headers = {"Authorization": f"Bearer {tokens.issue(user, 'Fuzz', may_write=True)}"}
        self.headers["Accept-Encoding"] = "identity"
        self.statuses = {operation.label: Counter() for operation in self.operations}
        roster = Roster.objects.owned_by(user).first()
        event = Event.objects.filter(club__players__user=user).first()
        entry = CodexEntry.objects.filter(faction__revision=roster.revision).first()
        self.game = roster.revision.system.data_id
        self.ids = {"rosters": str(roster.pk), "clubs": event.club.slug, "events": event.pk}
        self.ids |= {"factions": entry.faction_id, "entries": entry.pk}
        self.values = {"version": roster.version, "revision": roster.revision_id}
        self.values |= {"system": roster.revision.system_id}

    def fuzz(self, operation, examples, first_seed=0):
        """Raises the first fault, with the request that shows it."""
        modes = [operation.as_strategy(generation_mode=GenerationMode.POSITIVE)]
        modes.append(operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))

        @seed(first_seed)
        @settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(modes), st.integers(0, 2**32))
        def run(case, number):
            self._send(case, number)

        run()

    def _send(self, case, number):
        """Hypothesis starts with 0, which stands for the request of a careful caller."""
        dice = Random(number)
        altered = self._aim(case, lambda: not number or dice.random() < 0.7)
        body = {}
        if case.operation.body and case.method != "PATCH" and (not number or dice.random() < 0.8):
            files = _files(case.path, self.game)
            [body["data"]] = (damaged(files, number) if number else files[0]).files.values()
        elif number and dice.random() < 0.3:
            altered |= _spoil(case, dice)
        exact = [] if altered or body else [checks.negative_data_rejection]
        with isolated():
            response = case.call(headers=self.headers, **body)
        self.statuses[case.operation.label][response.status_code] += 1
        case.validate_response(response, checks=CHECKS + exact)

    def _aim(self, case, likely):
        altered = False
        for name in case.path_parameters or ():
            if likely():
                case.path_parameters[name], altered = self.ids[case.path.split("/")[3]], True
        for holder in (case.query, case.body):
            for name in self.values.keys() & holder if isinstance(holder, dict) else ():
                if likely():
                    holder[name], altered = self.values[name], True
        return altered


def _spoil(case, dice):
    """Values that a description does not suggest: a NUL, half an emoji, 5,000 digits."""
    holders = [each for each in (case.query, case.body) if each and isinstance(each, dict)]
    for holder in holders:
        odd = dice.choice(dice.choice((WORDS, NUMBERS)))
        holder[dice.choice(list(holder))] = (
            odd.encode(errors="surrogatepass") if holder is case.query else odd
        )
    return bool(holders)
