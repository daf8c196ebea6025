"""Works the odds page as a browser does: every request sends the whole form as it was drawn."""

from lxml import html


class OddsPage:
    def __init__(self, client, address="/odds/", **query):
        self.client = client
        self._show(client.get(address, query_params=query or None))

    def send(self, do="", **changes):
        """Field names are written with `_` for `-`. None unticks a box."""
        values = {}
        for name, value in self.form.form_values():
            values.setdefault(name, []).append(value)
        values |= {name.replace("_", "-"): value for name, value in changes.items()}
        values = {name: value for name, value in values.items() if value is not None}
        self._show(self.client.post("/odds/", values | {"do": do}, headers={"HX-Request": "true"}))
        return self

    def _show(self, response):
        self.response, self.markup = response, response.content.decode()
        self.form = html.fromstring(self.markup).get_element_by_id("odds")
        self.address = self.form.get("data-address")
        self.answer = response.context["answer"]

    def text(self, element_id):
        return " ".join(self.form.get_element_by_id(element_id).text_content().split())

    def side(self, key):
        return self.response.context["matchup"].corners[key].side

    @property
    def slain(self):
        return [result.odds.mean_slain for result in self.answer.results]

    def fill(self, prefix, **by_label):
        """The changes that type values into the stat fields under `prefix`."""
        fields = self.form.xpath(f"//input[starts-with(@name, '{prefix}-stat-')]")
        names = {field.getparent().text.strip(): field.name for field in fields}
        return {names[label]: value for label, value in by_label.items()}
