"""Army lists as text.

Reading goes `lines` (undo what chats and mail do), `outline` (the list's shape), `detection` (which
faction), then `army`, which has `items`, `fitting` and `units` make a selection of each unit.
"""
