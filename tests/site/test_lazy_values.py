import threading
from functools import cached_property


def together(*tasks):
    """The results of those that end. A deadlock leaves some out."""
    found = []
    threads = [
        threading.Thread(target=lambda task=task: found.append(task()), daemon=True)
        for task in tasks
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(20)
    return found


def test_threads_that_enter_two_properties_in_opposite_orders_both_finish():
    both_inside = threading.Barrier(2)

    class Option:
        def __init__(self, inner=None):
            self.inner = inner

        @cached_property
        def is_fixed(self):
            return self.inner is None or (both_inside.wait() >= 0 and self.inner.has_choices)

        @cached_property
        def has_choices(self):
            return self.inner is None or (both_inside.wait() >= 0 and self.inner.is_fixed)

    one, other = Option(Option()), Option(Option())
    assert together(lambda: one.is_fixed, lambda: other.has_choices) == [True, True]


def test_threads_that_work_a_value_out_together_get_the_same_one():
    both_inside = threading.Barrier(2, timeout=10)

    class Faction:
        @cached_property
        def roots(self):
            both_inside.wait()
            return object()

    faction = Faction()
    first, second = together(lambda: faction.roots, lambda: faction.roots)
    assert first is second is faction.roots
