"""A player's phone, without a browser: it reads the screen and submits its forms."""

from django.test import Client
from django.urls import reverse
from lxml import html

from listbuilder.battles.models import Battle

ARMIES = {"army": "lamplighter-companies-500", "their_army": "drowned-court-500"}


def fields_of(form, button=None):
    """What a browser would send."""
    sent = form.xpath(".//input[@name][@checked or not(@type='radio' or @type='checkbox')]")
    fields = {}
    for control in (*sent, button):
        if control is not None and control.get("name"):
            blank = "on" if control.get("type") == "checkbox" else ""
            fields.setdefault(control.get("name"), []).append(control.get("value", blank))
    return fields


class Device:
    def __init__(self, user=None):
        self.client, self.key, self.screen = Client(), None, None
        if user:
            self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def start(self, url=None, **form):
        form = form if url else {**ARMIES, "name": "Ada", "their_name": "Bo", **form}
        return self._arrive(self.client.post(url or reverse("battles:new"), form, follow=True))

    def join(self, seat, **form):
        url = reverse("battles:join", args=[seat.invitation])
        return self._arrive(self.client.post(url, form, follow=True))

    def _arrive(self, response):
        assert response.status_code == 200, response.text
        self.key = response.request["PATH_INFO"].split("/")[2]
        self.screen = html.fromstring(response.text)
        return self

    @property
    def battle(self):
        return Battle.objects.get(key=self.key)

    def url(self, path=""):
        return f"/battles/{self.key}/{path}"

    def get(self, path="", **query):
        return self.client.get(self.url(path), query)

    def look(self):
        self.screen = html.fromstring(self.get("screen/").text)
        return self

    def text(self, part):
        return " ".join(self.screen.get_element_by_id(part).text_content().split())

    @property
    def seen(self):
        return self.screen.get_element_by_id("score").get("data-seen")

    def send(self, path="command/", **fields):
        response = self.client.post(self.url(path), {"seen": self.seen, **fields})
        if response.status_code == 200:
            self.screen = html.fromstring(response.text)
        return response

    def request_of(self, button, **changed):
        """The path and the fields that pressing a button sends."""
        named = button.get("form")
        form = self.screen.get_element_by_id(named) if named else next(button.iterancestors("form"))
        return form.get("data-send"), {"seen": self.seen, **fields_of(form, button), **changed}

    def button(self, label):
        buttons = self.screen.xpath("//button[not(@type='button')]")
        return next(each for each in buttons if each.text_content().strip() == label)

    def press(self, label, **changed):
        path, fields = self.request_of(self.look().button(label), **changed)
        response = self.send(path, **fields)
        assert response.status_code == 200, response.text
        return self

    def aim(self):
        [button] = self.look().screen.xpath("//*[@class='targets']/button")
        return self.press(button.text_content())

    def choices(self):
        """The buttons that would answer or act, and those that would move the game on."""
        onward = self.screen.xpath("//*[@id='dock']//button[@form or @name='call' or @name='roll']")
        return self.screen.xpath("//*[@id='play']//button[@name='call']"), onward

    def tap_at_random(self, generator, moves_on=0.1):
        """The request of a button picked at random, with the form as it was offered."""
        actions, onward = self.choices()
        pool = onward if onward and (not actions or generator.random() < moves_on) else actions
        assert pool, f"Nothing to tap: {self.text('score')}"
        return self.request_of(generator.choice(pool))
