import pytest
from django.template import Template

from tests.access.scene import Scene
from tests.printing.conftest import pdf_tools  # noqa: F401


@pytest.fixture
def make_scene(starters, settings, monkeypatch):
    """Once it is made, no background task runs: a request is judged by what it does itself."""
    # The test client would otherwise copy the context of every template that is rendered.
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))

    def make(name):
        scene = Scene(starters, name)
        backend = "django_tasks.backends.dummy.DummyBackend"
        settings.TASKS = {"default": {"BACKEND": backend, "QUEUES": []}}
        return scene

    return make
