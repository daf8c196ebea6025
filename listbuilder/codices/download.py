"""Fetches an address that an administrator names, within limits, from public hosts only."""

import ipaddress
import socket
import time
from urllib.parse import SplitResult, urljoin, urlsplit

import urllib3
from django.conf import settings
from urllib3.exceptions import ConnectTimeoutError, HTTPError, SSLError

from listbuilder.codices.progress import Progress, silently
from rules_engine import limits
from rules_engine.errors import LimitExceeded, UnreadableInput

MOST_REDIRECTS = 5
MOST_SECONDS = 600
TIMEOUT = urllib3.Timeout(connect=10, read=60)
_PORTS = {"http": 80, "https": 443}
_CHUNK = 256 * 1024
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class DownloadFailed(UnreadableInput):
    """An address was refused, or did not give its file."""


def fetch(url: str, *, accept: str = "*/*", progress: Progress = silently) -> bytes:
    """The content at an address. Each redirect is checked as the first address was."""
    for _ in range(MOST_REDIRECTS + 1):
        target = parse_url(url)
        try:
            with _open(target, accept) as response:
                location = response.get_redirect_location()
                if not location:
                    return _read(response, target, progress)
            url = urljoin(url, location)
        except SSLError as error:
            raise DownloadFailed(f"No secure connection to {target.hostname}: {error}") from error
        except (HTTPError, OSError, ValueError) as error:
            raise DownloadFailed(f"The download from {target.hostname} broke off.") from error
    raise DownloadFailed(f"That address redirects more than {MOST_REDIRECTS} times.")


def parse_url(url: str) -> SplitResult:
    try:
        target = urlsplit(url)
        usable = target.scheme in _PORTS and target.hostname and target.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise DownloadFailed(f"{url[:200]} is not a web address. It should start with https://.")
    if target.username is not None:
        raise DownloadFailed("An address with a user name or password in it cannot be used.")
    return target


def _open(target: SplitResult, accept: str) -> urllib3.BaseHTTPResponse:
    """Connect to the very address that was checked: a second look-up might give another."""
    host, port = target.hostname or "", target.port or _PORTS[target.scheme]
    path = (target.path or "/") + (f"?{target.query}" if target.query else "")
    headers = {"Host": target.netloc, "Accept": accept, "User-Agent": "Rollcall"}
    for address in _checked_addresses(host, port):
        pool = (
            urllib3.HTTPSConnectionPool(address, port, server_hostname=host, assert_hostname=host)
            if target.scheme == "https"
            else urllib3.HTTPConnectionPool(address, port)
        )
        try:
            return pool.urlopen(
                "GET",
                path,
                headers=headers,
                timeout=TIMEOUT,
                retries=False,
                redirect=False,
                preload_content=False,
            )
        except ConnectTimeoutError:  # which a refused connection is too
            continue
    raise DownloadFailed(f"Cannot connect to {host}. Try again later.")


def _checked_addresses(host: str, port: int) -> list[str]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise DownloadFailed(
            f"Cannot find {host}. Check the address, and this server's connection."
        ) from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    allowed = host in (name.strip().lower() for name in settings.ROLLCALL_IMPORT_HOSTS)
    if not allowed and not all(map(_is_public, addresses)):
        raise DownloadFailed(
            f"{host} is a private address, so nothing is fetched from it. "
            "To allow it, add it to ROLLCALL_IMPORT_HOSTS."
        )
    return addresses


def _is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        if address.is_site_local:
            return False
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast and not address.is_reserved


def _read(response: urllib3.BaseHTTPResponse, target: SplitResult, progress: Progress) -> bytes:
    if response.status != 200:
        raise DownloadFailed(_refusal(response.status, target))
    expected = response.length_remaining or 0
    deadline = time.monotonic() + MOST_SECONDS
    content = bytearray()
    _check_size(expected)
    while chunk := response.read1(_CHUNK, decode_content=True):
        content += chunk
        _check_size(len(content))
        if time.monotonic() > deadline:
            raise LimitExceeded(f"The download is past the limit of {MOST_SECONDS // 60} minutes.")
        progress(f"Downloading: {len(content) / limits.MB:.1f} MB", len(content), expected)
    return bytes(content)


def _check_size(size: int) -> None:
    if size > limits.DATA_PACKED_BYTES:
        most = limits.DATA_PACKED_BYTES // limits.MB
        raise LimitExceeded(f"The download is past the limit of {most} MB packed.")


def _refusal(status: int, target: SplitResult) -> str:
    if status in (404, 410, 422):
        advice = "Check the address; a private repository cannot be read."
        return f"{target.hostname} has nothing at that address ({status}). {advice}"
    if status in (403, 429):
        advice = "It may be limiting downloads; try again in an hour."
        return f"{target.hostname} refused the request ({status}). {advice}"
    return f"{target.hostname} answered with the error {status}. Try again later."
