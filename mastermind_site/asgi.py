"""The whole site as an ASGI application. It starts the background jobs itself."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.exceptions import ImproperlyConfigured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mastermind_site.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
import challenges.routing  # noqa: E402
import games.routing  # noqa: E402
from games.middleware import SocketMiddlewareStack  # noqa: E402
from mastermind_site.hosting import checks  # noqa: E402
from mastermind_site.hosting.closed_sockets import IgnoreClosedMiddleware  # noqa: E402
from mastermind_site.hosting.handler import Handler  # noqa: E402
from mastermind_site.hosting.lifetime import with_runtime  # noqa: E402
from mastermind_site.hosting.proxy import behind_proxy  # noqa: E402

try:
    checks.require_good_configuration()  # an ASGI server runs no system checks
except ImproperlyConfigured as error:
    raise checks.OneLineExit(f"mastermind: {error}") from None

# Those of `games` come last, since they answer any address.
sockets = URLRouter(challenges.routing.websocket_urlpatterns + games.routing.websocket_urlpatterns)
routes = ProtocolTypeRouter(
    {"http": Handler(), "websocket": IgnoreClosedMiddleware(SocketMiddlewareStack(sockets))}
)
application = with_runtime(behind_proxy(routes))
