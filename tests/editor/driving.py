"""Fills in the editor's forms as a browser without scripts would: from the page's own inputs."""

from urllib.parse import urlencode

from django.urls import reverse
from lxml import html


def text_of(response):
    return " ".join(html.fromstring(response.content).text_content().split())


class Form:
    def __init__(self, client, draft, section, name="", **query):
        self.client = client
        address = reverse("editor:edit", args=[draft.pk, section])
        self.url = f"{address}?{urlencode({'name': name, **query})}"
        self.response = client.get(self.url)
        assert self.response.status_code == 200

    @property
    def element(self):
        return html.fromstring(self.response.content).get_element_by_id("editor")

    @property
    def values(self):
        found = {}
        for name, value in self.element.form_values():
            found.setdefault(name, []).append(value.removeprefix("\n"))
        return found

    def press(self, action, typed=None):
        """`typed` replaces the values of inputs, which must be on the page."""
        typed = typed or {}
        assert typed.keys() <= set(self.element.inputs.keys())
        self.response = self.client.post(self.url, self.values | typed | {"do": action})
        return self

    def click(self, label):
        buttons = self.element.iter("button")
        named = (b for b in buttons if label == (b.get("aria-label") or b.text_content().strip()))
        return self.press(next(named).get("value"))

    def save(self, typed=None):
        self.press("save", typed)
        assert self.response.status_code == 302, self.errors
        return self

    @property
    def errors(self):
        """The mistakes on show, by the id of the field that they are at."""
        found = self.element.find_class("field-error")
        return {each.getparent().get("id").removesuffix("-notes"): each.text for each in found}

    @property
    def points(self):
        return self.element.get_element_by_id("trial-points").text


def stats(prefix, columns, values):
    return {f"{prefix}.stats.{c}": v for c, v in zip(columns.split(), values.split(), strict=True)}
