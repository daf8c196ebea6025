from django.urls import path

from listbuilder.editor.views import clubs, drafts, items

_DRAFT = "codices/<uuid:draft_id>/"
_CLUB = "clubs/<slug:slug>/"
_RULES = _CLUB + "house-rules/<int:rules_id>/"

app_name = "editor"
urlpatterns = [
    path("codices/", drafts.index, name="index"),
    path(_DRAFT, drafts.contents, name="draft"),
    path(_DRAFT + "history/", drafts.history, name="history"),
    path(_DRAFT + "publish/", drafts.publish, name="publish"),
    path(_DRAFT + "files/", drafts.files, name="files"),
    path(_DRAFT + "export.<slug:suffix>", drafts.export, name="export"),
    path(_DRAFT + "delete/", drafts.delete, name="delete"),
    path(_DRAFT + "<slug:key>/edit/", items.edit, name="edit"),
    path(_DRAFT + "<slug:key>/remove/", items.remove, name="remove"),
    path(_CLUB + "codices/", clubs.shelf, name="club"),
    path(_CLUB + "codices/<int:publication_id>/withdraw/", clubs.withdraw, name="withdraw"),
    path(_CLUB + "house-rules/new/", clubs.new_house_rules, name="new_house_rules"),
    path(_RULES, clubs.house_rules, name="house_rules"),
    path(_RULES + "ruling/", clubs.ruling, name="ruling"),
    path(_RULES + "change/", clubs.change_house_rules, name="change_house_rules"),
]
