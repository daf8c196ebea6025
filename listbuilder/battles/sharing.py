"""Addresses for another device, and their QR codes."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr(self) -> str:
        image: str = segno.make_qr(self.url).svg_data_uri(scale=6, border=3, light="#fff")
        return image

    @property
    def is_local(self) -> bool:
        """Whether it leads nowhere on any other device."""
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")


def link(request: HttpRequest, route: str, key: str) -> Link:
    path = reverse(route, args=[key])
    base = settings.ROLLCALL_URL
    return Link(base + path if base else request.build_absolute_uri(path))
