"""The memory of a worker that holds three heavy factions: `python -m benchmarks.memory`.

The factions are imported by another process. The baseline is the same worker after its first page.
"""

import os
import resource
import subprocess
import sys
import tempfile

import django

from benchmarks import armies

FACTIONS = {
    "wh40k-11e": "Xenos - Orks",
    "wh40k-9e": "Imperium - Adeptus Astartes - Ultramarines",
    "heresy-3e": "Solar Auxilia",
}


def peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // (1024 * 1024 if sys.platform == "darwin" else 1024)


def measure() -> None:
    zips = [str(armies.SYSTEMS / f"{name}.zip") for name in FACTIONS]
    subprocess.run([sys.executable, "-m", "listbuilder", "import", *zips], check=True)
    django.setup()
    from django.test import Client

    from listbuilder.codices.models import Faction

    client = Client(SERVER_NAME="localhost")
    client.get("/")
    print(f"{'after the home page (baseline)':60} {peak_megabytes()} MB")
    for name in FACTIONS.values():
        page = client.get(Faction.objects.get(name=name).get_absolute_url())
        assert page.status_code == 200
        print(f"{'with every unit priced: ' + name[-32:]:60} {peak_megabytes()} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        measure()
