"""What routes take: ids, a page of a list, and a file as the request's body."""

from typing import Annotated, Any, BinaryIO, cast

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Field, Schema
from ninja.pagination import PaginationBase

from listbuilder.codices import library
from listbuilder.codices.library import StoredGameData
from rules_engine import limits
from rules_engine.errors import LimitExceeded, UnreadableInput

HIGHEST_NUMBER = 2**31 - 1
Number = Annotated[int, Field(ge=0, le=HIGHEST_NUMBER)]


class Paging(PaginationBase):
    class Input(Schema):
        limit: int = Field(50, ge=1, le=200, description="How many to give.")
        offset: int = Field(0, ge=0, le=HIGHEST_NUMBER, description="How many to pass over.")

    class Output(Schema):
        items: list[Any]
        count: int = Field(description="On all pages together.")
        next: str | None = Field(description="The address of the next page.")

    def paginate_queryset(
        self, queryset: QuerySet[Any], pagination: Any, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        count, end = self._items_count(queryset), pagination.offset + pagination.limit
        query = request.GET.copy()
        query["offset"] = str(end)
        following = request.build_absolute_uri(f"?{query.urlencode()}") if end < count else None
        return {"items": queryset[pagination.offset : end], "count": count, "next": following}


def body(request: HttpRequest, what: str, most: int) -> bytes:
    """The body as it is, or the one file in a multipart form."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > most:
        raise LimitExceeded(f"The {what} is past the limit of {most // limits.MB} MB.")
    if request.content_type == "multipart/form-data":
        _, files = request.parse_file_upload(request.META, cast(BinaryIO, request))
        uploads = [upload for _, under_name in files.lists() for upload in under_name]
        if len(uploads) != 1:
            raise UnreadableInput(f"The form holds {len(uploads)} files. Send one: the {what}.")
        with uploads[0] as upload:
            content: bytes = upload.read()
    else:
        content = request.read(most)
    if not content:
        raise UnreadableInput(f"The request has no body. Send the {what} as its body.")
    return content


def describe_body(description: str, contents: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "description": description, "content": contents}}


ROSTER_BODY = describe_body(
    "The roster: .ros, .rosz, New Recruit's JSON or a text list. It is known by its content.",
    {
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        "text/plain": {"schema": {"type": "string"}},
    },
)


def games_for(request: HttpRequest, revision: str) -> list[StoredGameData]:
    """What the caller's roster may be read with: the revision named, or all that they can see."""
    if not revision:
        return library.stored_game_data(request.user)
    if not library.may_use(request.user, revision):
        raise Http404
    return [library.game_data(revision)]
