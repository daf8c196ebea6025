"""What this server's settings say about accounts, for any template."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def sign_up_mode() -> str:
    """`open`, `invitation` or `closed`."""
    return str(settings.ROLLCALL_SIGN_UP)


@register.simple_tag
def allows_guests() -> bool:
    return bool(settings.ROLLCALL_GUESTS)


@register.simple_tag
def guest_days() -> int:
    return int(settings.ROLLCALL_GUEST_DAYS)
