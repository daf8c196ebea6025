"""The real settings, in a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="rollcall-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ["ROLLCALL_HOME"] = _home

from listbuilder.settings import *  # noqa: E402, F403
from listbuilder.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TASKS = {"default": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend", "QUEUES": []}}
ROLLCALL_RATE_FACTOR = 1000  # A sweep makes more requests than any person.
ROLLCALL_WORK_ASIDE = False  # A helper process would not see a test's transaction.
ROLLCALL_CACHE_MB = 1500  # The budget counts the whole process, and so every test's data.
ROLLCALL_GITHUB_API = ""  # No test reaches GitHub; those that need it start a mock.
WHITENOISE_AUTOREFRESH = True  # Otherwise every test client lists the static files anew.

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if "sqlite" in _database["ENGINE"]:
    # A file, so that threads get connections and locks of their own, as they do in service.
    _database["TEST"] = {"NAME": os.path.join(_home, "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    SECRET_KEY = "A generated key would be read from the database, which most tests may not open."
