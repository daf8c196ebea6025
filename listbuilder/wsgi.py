"""The WSGI application, for `rollcall serve` or any other server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
application = get_wsgi_application()
