"""The JSON API and its tokens. Only `urls` leads to django-ninja, so commands never load it."""
