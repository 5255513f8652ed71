from typing import Any

from django.urls import re_path

from games.consumers.base import RefusingConsumer
from games.consumers.home import HomeConsumer
from games.consumers.match import MatchConsumer
from games.storage.store import not_found

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/v1/matches/(?P<match_id>[^/]+)/?$", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/v1/home/?$", HomeConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", RefusingConsumer.as_asgi(refusal=not_found())),  # type: ignore[arg-type]
]
