"""The WSGI application, for `rollcall serve` or any other server."""

import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
application = get_wsgi_application()

# At Python's default of 700, a request's objects grow old enough to set off full collections, each
# of which walks all the compiled game data and stalls a click for a fifth of a second.
gc.set_threshold(50_000)
