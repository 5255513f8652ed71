from django.urls import re_path

from challenges.consumer import ChallengeConsumer

websocket_urlpatterns = [
    re_path(r"^ws/v1/challenges/(?P<typed>[^/]+)/?$", ChallengeConsumer.as_asgi()),  # type: ignore[arg-type]
]
