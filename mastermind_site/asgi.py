import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mastermind_site.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from games.routing import websocket_urlpatterns  # noqa: E402
from mastermind_site.handler import Handler  # noqa: E402
from mastermind_site.proxy import behind_proxy  # noqa: E402

sockets = URLRouter(websocket_urlpatterns)  # type: ignore[arg-type]
application = behind_proxy(ProtocolTypeRouter({"http": Handler(), "websocket": sockets}))
