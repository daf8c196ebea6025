from tests.battles.callers import callers  # noqa: F401 (a fixture)
