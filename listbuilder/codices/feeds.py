"""Game data from a GitHub repository or another address, and checking those for updates."""

import hashlib
import re
from dataclasses import dataclass
from urllib.parse import unquote

from django.conf import settings
from django.utils import timezone

from listbuilder.codices.download import DownloadFailed, fetch, parse_url
from listbuilder.codices.importing import Imported, import_files
from listbuilder.codices.models import Feed
from listbuilder.codices.progress import Progress, silently
from rules_engine.errors import UnreadableInput


@dataclass(frozen=True)
class Repository:
    game: str
    name: str

    @property
    def url(self) -> str:
        return f"https://github.com/{self.name}"


COMMUNITY = (
    Repository("Warhammer 40,000 11th edition", "BSData/wh40k-11e"),
    Repository("Warhammer 40,000 10th edition", "BSData/wh40k-10e"),
    Repository("Warhammer 40,000 9th edition", "BSData/wh40k-9e"),
    Repository("Warhammer 40,000 7th edition", "BSData/wh40k-7th-edition"),
    Repository("Warhammer 40,000 5th edition", "Matt-Tansley/wh40k-5th-edition"),
    Repository("Horus Heresy 3rd edition", "BSData/horus-heresy-3rd-edition"),
)

_GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/)?(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?"
    r"(?:/(?:tree|commit|releases/tag)/(?P<ref>[^?#\s]+?))?/?(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)
_GITHUB_FILE_PAGE = re.compile(r"(https://github\.com/[^/]+/[^/]+)/blob/")


def clean_address(typed: str) -> str:
    """One spelling for each repository or file. Raises `DownloadFailed` for anything else."""
    typed = typed.strip().strip("<>")
    if github := _GITHUB.fullmatch(typed):
        ref = f"/tree/{github['ref']}" if github["ref"] else ""
        return f"https://github.com/{github['name']}{ref}"
    url = typed if "://" in typed or "." not in typed.partition("/")[0] else f"https://{typed}"
    parse_url(url)
    return _GITHUB_FILE_PAGE.sub(r"\1/raw/", url, count=1)


def import_address(typed: str, progress: Progress = silently) -> list[Imported]:
    """Download and import, and remember the address for later checks."""
    url = clean_address(typed)
    progress("Connecting", 0, 0)
    if github := _GITHUB.fullmatch(url):
        name, version = f"{github['name']}.zip", _latest_version(url)
        content = fetch(f"{_api(github)}/zipball/{version}", progress=progress)
    else:
        target = parse_url(url)
        name = unquote(target.path.rpartition("/")[2]) or target.netloc
        content = fetch(url, progress=progress)
        version = hashlib.sha256(content).hexdigest()
    imported = import_files([(name, content)], origin=url, complete=bool(github), progress=progress)
    Feed.objects.update_or_create(
        url=url,
        defaults={"version": version, "latest_version": version, "checked_at": timezone.now()},
    )
    return imported


def check_for_updates(progress: Progress = silently) -> list[str]:
    """Ask every feed for its latest version, importing nothing. Gives a line on each."""
    feeds, lines = list(Feed.objects.all()), []
    for done, feed in enumerate(feeds):
        progress(f"Checking {feed}", done, len(feeds))
        try:
            feed.latest_version, feed.checked_at = _latest_version(feed.url), timezone.now()
        except UnreadableInput as fault:
            lines.append(f"{feed} could not be checked. {fault}")
            continue
        feed.save(update_fields=["latest_version", "checked_at"])
        lines.append(f"{feed} {'has an update' if feed.has_update else 'is up to date'}.")
    return lines


def _latest_version(url: str) -> str:
    github = _GITHUB.fullmatch(url)
    if not github:
        return hashlib.sha256(fetch(url)).hexdigest()
    commit_url = f"{_api(github)}/commits/{github['ref'] or 'HEAD'}"
    commit = fetch(commit_url, accept="application/vnd.github.sha").strip()
    if not re.fullmatch(rb"[0-9a-f]{40,64}", commit):
        raise DownloadFailed(f"GitHub did not name the latest commit of {github['name']}.")
    return commit.decode()


def _api(github: re.Match[str]) -> str:
    return f"{settings.ROLLCALL_GITHUB_API}/repos/{github['name']}"
