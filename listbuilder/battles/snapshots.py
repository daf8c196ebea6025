"""A step's snapshot. On screen it holds every model's place, so most are thinned out.

A thin one has no state of its own: that is the last whole one's, with the events since.
"""

from listbuilder.battles.models import Battle, Step
from rules_engine.battle import documents
from rules_engine.battle import engine as battles
from rules_engine.battle.state import applied

WHOLE_EVERY = 25


def thin_out(battle: Battle) -> None:
    """After each step. The latest stay whole, so that a command reads one row."""
    last = battle.last_step
    whole_at = last - WHOLE_EVERY
    if battle.is_on_screen and whole_at % WHOLE_EVERY == 1 and whole_at > 0:
        between = battle.steps.filter(number__gt=whole_at, number__lt=last)
        for key, snapshot in between.values_list("pk", "snapshot"):
            thin = {name: part for name, part in snapshot.items() if name != "state"}
            Step.objects.filter(pk=key).update(snapshot=thin | {"since": whole_at})


def load(battle: Battle, step: Step) -> battles.Battle:
    document = step.snapshot
    if "since" in document:
        whole = battle.steps.only("battle", "snapshot").get(number=document["since"])
        state = whole.snapshot["state"]
        between = battle.steps.filter(number__gt=document["since"], number__lte=step.number)
        for events in between.values_list("events", flat=True):
            for event in events:
                state = applied(state, event["changes"])
        document = document | {"state": state}
    return documents.load_battle(document)
