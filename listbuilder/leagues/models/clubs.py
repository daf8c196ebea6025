"""Clubs and the people in them."""

import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse

NAME_LENGTH = 80


def new_token() -> str:
    return secrets.token_urlsafe(16)


def name_key(name: str) -> str:
    """Two names are the same if they differ only in case or spacing."""
    return " ".join(name.casefold().split())


class Club(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=60, unique=True)
    about = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    is_trusted = models.BooleanField(
        default=False, help_text="The administrator lets its organisers reset passwords."
    )
    is_example = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_example"], condition=models.Q(is_example=True), name="one_example_club"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Role(models.IntegerChoices):
    """Each can do all that the ones before it can."""

    FORMER = 0, "Former member"
    MEMBER = 1
    ORGANISER = 2
    OWNER = 3


class Player(models.Model):
    """A person in one club. Results belong to this record, which needs no account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="players"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField()
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.MEMBER)
    claim = models.CharField(
        max_length=32, blank=True, db_index=True, help_text="The token that claims this record."
    )
    allows_reset = models.BooleanField(default=False)
    wants_mail = models.BooleanField(default=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name_key"]
        constraints = [
            models.UniqueConstraint(fields=["club", "name_key"], name="one_player_of_a_name"),
            models.UniqueConstraint(fields=["club", "user"], name="one_player_for_an_account"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:player", args=[self.club.slug, self.pk])

    @property
    def is_organiser(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER
