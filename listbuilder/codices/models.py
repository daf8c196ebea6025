"""Stored game data.

A revision's files are the truth. Factions, entries, charts and slots are an index of them, for
listing and searching without compiling anything; rosters are never checked against the index.
"""

from django.db import models
from django.urls import reverse

from listbuilder.fields import DocumentField
from listbuilder.versioned import VersionedJSONField

_FORMER_MEMBER = 0
"""The lowest of the clubs' roles. Their models import these, so it cannot be imported."""


class GameSystemQuerySet(models.QuerySet["GameSystem"]):
    def visible_to(self, user: object) -> "GameSystemQuerySet":
        """The public games, and those of the clubs that this user is now a member of."""
        offered = models.Q(private_key="")
        if players := getattr(user, "players", None):
            clubs = players.filter(role__gt=_FORMER_MEMBER).values("club")
            offered |= models.Q(club_game__club__in=clubs)
        return self.filter(offered)


class GameSystem(models.Model):
    """One edition of one game. The data's id alone will not do: 8th and 9th edition share one."""

    data_id = models.TextField()
    edition = models.PositiveSmallIntegerField(default=0, help_text="0 if its name states none.")
    name = models.TextField()
    private_key = models.TextField(
        blank=True, default="", help_text="Names a club's own copy of the game; empty if public."
    )

    objects = GameSystemQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["data_id", "edition", "private_key"], name="one_game")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("codices:system", args=[self.pk])


class RevisionQuerySet(models.QuerySet["Revision"]):
    def visible_to(self, user: object) -> "RevisionQuerySet":
        return self.filter(system__in=GameSystem.objects.visible_to(user))


class Revision(models.Model):
    """A game system and some catalogues, named by the hash of their content. Never edited."""

    digest = models.CharField(primary_key=True, max_length=64)
    system = models.ForeignKey(GameSystem, models.PROTECT, related_name="revisions")
    origin = models.TextField(help_text="The file names or the address that it came from.")
    is_starter = models.BooleanField(default=False)
    notes = VersionedJSONField(default=list, help_text="What the engine did not understand in it.")
    imported_at = models.DateTimeField(help_text="When it was last imported or chosen.")
    house_rules = DocumentField(null=True, help_text="The overlay on its files, if any.")

    objects = RevisionQuerySet.as_manager()

    class Meta:
        ordering = ["-imported_at"]

    def __str__(self) -> str:
        return self.digest[:8]


class SourceFile(models.Model):
    """A file's bytes, compressed, and stored once however many revisions hold it."""

    digest = models.CharField(primary_key=True, max_length=64)
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return self.digest[:8]


class RevisionFile(models.Model):
    """A game system or catalogue in a revision: its header, and the file that holds it."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="files")
    source = models.ForeignKey(SourceFile, models.PROTECT, related_name="uses")
    path = models.TextField()
    size = models.PositiveIntegerField()
    data_id = models.TextField()
    name = models.TextField()
    system_data_id = models.TextField(blank=True)
    stated_revision = models.TextField(blank=True)
    is_library = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.path


class FactionQuerySet(models.QuerySet["Faction"]):
    def visible_to(self, user: object) -> "FactionQuerySet":
        return self.filter(revision__system__in=GameSystem.objects.visible_to(user))

    def current(self, user: object = None) -> "FactionQuerySet":
        """What a new roster can start from: each faction once, the starter armies first.

        The playtest's lead them, since the first faction is the one that a new roster offers.
        Without `user`, no club's are among them.
        """
        other_game = ~models.Q(revision__system__data_id="rollcall-playtest6")
        return (
            self.visible_to(user)
            .filter(is_current=True)
            .select_related("revision__system")
            .alias(other_game=other_game)
            .order_by("-revision__is_starter", "other_game", "revision__system__name", "name")
        )


class Faction(models.Model):
    """A catalogue that an army can be built from, in one revision."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="factions")
    catalogue_id = models.TextField()
    name = models.TextField()
    is_current = models.BooleanField(default=False, db_index=True)

    objects = FactionQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("codices:faction", args=[self.pk])


class CodexEntry(models.Model):
    """Something that a faction's forces can take at their top level."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="entries")
    key = models.TextField(help_text="The engine's key for the option.")
    name = models.TextField()
    role = models.TextField(blank=True)
    keywords = models.TextField(blank=True)
    is_hidden = models.BooleanField(help_text="Not on offer in a new, empty force.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "codex entries"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("codices:entry", args=[self.pk])


class ForceChart(models.Model):
    """A force organisation chart: a kind of force that a faction can field."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="charts")
    key = models.TextField()
    name = models.TextField()
    within = models.TextField(blank=True, help_text="The chart that it is a part of, by name.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Slot(models.Model):
    """How many units of one role a chart takes, before anything in a roster changes that."""

    chart = models.ForeignKey(ForceChart, models.CASCADE, related_name="slots")
    category_id = models.TextField()
    name = models.TextField()
    minimum = models.FloatField(default=0)
    maximum = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def allowance(self) -> str:
        if self.maximum is None:
            return f"{self.minimum:g} or more" if self.minimum else "any"
        if self.minimum == self.maximum:
            return f"{self.minimum:g}"
        return f"{self.minimum:g} to {self.maximum:g}"


class Feed(models.Model):
    """A repository or address that data came from, and that can be asked for newer."""

    url = models.TextField(unique=True)
    version = models.TextField(help_text="The commit, or the hash of the download, last imported.")
    latest_version = models.TextField()
    checked_at = models.DateTimeField()

    class Meta:
        ordering = ["url"]

    def __str__(self) -> str:
        return self.url.removeprefix("https://github.com/")

    @property
    def has_update(self) -> bool:
        return self.version != self.latest_version


class Job(models.Model):
    """An import, or a check for updates, that runs in the background while a page watches."""

    class Kind(models.TextChoices):
        UPLOAD = "upload"
        DOWNLOAD = "download"
        CHECK = "check"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.TextField(blank=True, help_text="The file names or the address.")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    message = models.TextField(blank=True, help_text="The step in hand, or the outcome.")
    steps_done = models.PositiveBigIntegerField(default=0)
    steps = models.PositiveBigIntegerField(default=0)
    revisions = models.ManyToManyField(Revision, related_name="jobs")
    created_at = models.DateTimeField(auto_now_add=True)
    heard_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return "Check for updates" if self.kind == self.Kind.CHECK else self.subject

    def get_absolute_url(self) -> str:
        return reverse("codices:job", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class Upload(models.Model):
    """A file waiting for its job. Workers share only the database, so it waits there."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.TextField()
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
