"""The secret key travels with a backup: it signs sessions, and a guest has nothing else."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection, transaction
from django.utils.crypto import constant_time_compare

from listbuilder import secret_key
from listbuilder.accounts.models import User
from listbuilder.backups.files import replacing
from listbuilder.models import Secret
from rules_engine.errors import RollcallError


def adopt(key: str) -> list[str]:
    """Make the restored sessions work here, within the restoring transaction. Gives any notes."""
    fixed: object = settings.SECRET_KEY
    if not isinstance(fixed, str):  # Only one from the environment is a plain string.
        if connection.vendor == "sqlite":
            Secret.objects.filter(name=secret_key.NAME).delete()
            transaction.on_commit(lambda: _keep_in_file(key))
        else:
            Secret.objects.update_or_create(name=secret_key.NAME, defaults={"value": key})
    elif fixed != key:
        for session in Session.objects.iterator():
            _sign_again(session, key)
        return [
            "ROLLCALL_SECRET_KEY is not the backup's key. Everybody stays logged in, but calendar "
            "and password-reset links must be made again."
        ]
    return []


def _keep_in_file(key: str) -> None:
    try:
        with replacing(settings.ROLLCALL_HOME / secret_key.NAME) as draft:
            draft.write_text(key)
    except OSError as error:
        raise RollcallError(
            f"The data was restored, but not its secret key: {error.strerror}. "
            "Mend that, and restore again with --replace."
        ) from error


def _sign_again(session: Session, old_key: str) -> None:
    store = SessionStore()
    try:
        data: dict[str, Any] = signing.loads(session.session_data, old_key, store.key_salt)
    except signing.BadSignature:
        return
    if user := User.objects.filter(pk=data.get(SESSION_KEY, 0)).first():
        proof = user._get_session_auth_hash(old_key)  # type: ignore[attr-defined]
        # One that a change of password has ended stays ended.
        if constant_time_compare(data.get(HASH_SESSION_KEY, ""), proof):
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
    Session.objects.filter(pk=session.pk).update(session_data=store.encode(data))
