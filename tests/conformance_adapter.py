"""Lets the conformance judge drive the engine: one JSON request a line in, one answer out."""

import json
import sys
from pathlib import Path

from rules_engine.errors import RollcallError
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.battlescribe.roster_writer import write_ros
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.relink import relink


class Adapter:
    data = roster = None

    def answer(self, request):
        get = request.get
        roster, data = self.roster, self.data
        match request["action"]:
            case "setup":
                files = sorted(Path(get("folder")).iterdir())
                [self.data] = read_game_data((path.name, path.read_bytes()) for path in files)
                result = edits.new_roster(self.data, "Roster")
            case "addForce":
                result = edits.add_force(roster, data, get("forceEntryId"), get("catalogueId"))
            case "addChildForce":
                kind, catalogue = get("forceEntryId"), get("catalogueId")
                result = edits.add_force(roster, data, kind, catalogue, get("forceId"))
            case "removeForce":
                result = edits.remove(roster, data, get("forceId"))
            case "duplicateForce":
                result = edits.duplicate(roster, data, get("forceId"))
            case "selectEntry":
                result = edits.select(roster, data, get("forceId"), get("entryId"))
            case "selectChildEntry":
                result = edits.select(roster, data, get("selectionId"), get("entryId"))
            case "deselectSelection":
                result = edits.deselect(roster, data, get("selectionId"))
            case "setSelectionCount":
                result = edits.set_count(roster, data, get("selectionId"), get("count"))
            case "duplicateSelection":
                result = edits.duplicate(roster, data, get("selectionId"))
            case "setCostLimit":
                result = edits.set_limit(roster, get("costTypeId"), get("value"))
            case "setCustomization" if get("categoryEntryId"):
                own = get("customName", ""), get("customNotes", "")
                slot = get("categoryEntryId")
                result = edits.customise_slot(roster, data, get("forceId"), slot, *own)
            case "setCustomization":
                node = get("selectionId") or get("forceId")
                result = edits.customise(
                    roster, data, node, name=get("customName"), notes=get("customNotes")
                )
            case "loadRoster":
                result = self.load(get("content").encode())
            case "reload":
                result = self.load(write_ros(evaluate(roster, data)))
            case "state":
                return self.state()
            case action:
                return {"error": f"unknown action {action}"}
        if isinstance(result, tuple):
            self.roster, made = result
            return {"id": made}
        self.roster = result
        return {}

    def load(self, content):
        return relink(read_saved_roster("roster.ros", content).roster, self.data)

    def state(self):
        evaluation = evaluate(self.roster, self.data)
        return {
            "ros": write_ros(evaluation).decode(),
            "problems": [p.rule for p in evaluation.problems if p.severity == "error"],
            "hidden": [node.id for node in evaluation.root.walk() if node.hidden],
        }


def main():
    adapter = Adapter()
    for line in sys.stdin:
        try:
            answer = adapter.answer(json.loads(line))
        except RollcallError as fault:
            answer = {"error": str(fault)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
