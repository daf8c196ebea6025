"""A throwaway store. Django serves one database, so each is filled by a process of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import django

from tests.conftest import PROJECT, command_environment


@dataclass
class Store:
    home: Path
    variables: dict

    def call(self, *calls):
        """Run functions of `seeding`, each a name and its arguments, and give their results."""
        variables = {"DJANGO_SETTINGS_MODULE": "listbuilder.settings", **self.variables}
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=json.dumps(calls),
            env=command_environment(self.home, **variables),
            cwd=PROJECT,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)


if __name__ == "__main__":
    django.setup()
    from benchmarks.load import seeding
    from listbuilder.database import prepare_database

    prepare_database()
    asked = json.load(sys.stdin)
    json.dump([getattr(seeding, name)(*arguments) for name, *arguments in asked], sys.stdout)
