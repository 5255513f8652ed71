from django.urls import re_path

from games.sockets.consumer import MatchConsumer

websocket_urlpatterns = [
    re_path(r"^ws/v1/matches/(?P<match_id>[^/]+)/?$", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", MatchConsumer.as_asgi()),  # type: ignore[arg-type]  # answers `not_found`
]
