from typing import Any

from django.urls import re_path

from challenges.consumers import ChallengeConsumer

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/v1/challenges/(?P<typed>[^/]+)/?$", ChallengeConsumer.as_asgi()),  # type: ignore[arg-type]
]
