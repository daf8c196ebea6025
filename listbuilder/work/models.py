"""What processes share to agree on work. None of it is worth keeping in a backup."""

from django.db import models


class Counter(models.Model):
    """How often one caller did one kind of thing in one stretch of time."""

    key = models.CharField(max_length=120)
    ends = models.PositiveBigIntegerField(db_index=True, help_text="In seconds from 1970.")
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "ends"], name="one_counter")]

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"


class Heartbeat(models.Model):
    """A task worker's sign of life, by the database's clock, which all machines share."""

    worker = models.CharField(max_length=64, primary_key=True)
    heard_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker


class Turn(models.Model):
    """When a chore is next due. The worker that moves the time on is the one to start it."""

    chore = models.CharField(max_length=200, primary_key=True)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.chore
