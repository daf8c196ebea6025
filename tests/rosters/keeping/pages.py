from django.urls import reverse
from lxml import html

from tests.rosters.driving import words


def url(route, record, *more):
    return reverse(f"rosters:{route}", args=[record.pk, *more])


def read(response):
    return words(html.fromstring(response.text).find("body"))
