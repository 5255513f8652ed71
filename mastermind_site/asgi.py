import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from mastermind_site.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mastermind_site.settings")
django.setup(set_prefix=False)

from games.routing import websocket_urlpatterns  # noqa: E402  (needs the apps loaded)

application = ProtocolTypeRouter(
    {"http": Handler(), "websocket": URLRouter(websocket_urlpatterns)}  # type: ignore[arg-type]
)
