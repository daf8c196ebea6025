"""What other apps can listen for."""

from django.dispatch import Signal

# Sent with `guest` and `user`, in a transaction, when a guest logs in to an existing account.
# Afterwards every foreign key still pointing at the guest moves to the user, and the guest is
# deleted; so listen only where moving a row as it stands would be wrong.
guest_merged = Signal()
