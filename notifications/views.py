"""Subscribing: a program by a seat's token, the page by its cookie."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_POST

from games.limits import clients, rates
from games.pages import links
from games.players import credentials, identity
from games.storage.database import async_to_sync, in_database
from games.views.api import endpoint, json_response, seat_token
from games.views.decorators import for_browser
from notifications import subscriptions, vapid
from scoring.refusal import N_, Refusal


@endpoint("GET")
async def key(request: HttpRequest) -> HttpResponse:
    return json_response({"key": await in_database(vapid.public_key)})


@endpoint("POST")
async def subscribe_seat(request: HttpRequest, match_id: str) -> HttpResponse:
    token = await seat_token(request, match_id)
    given, site = subscriptions.read(request.body), links.share_origin(request)
    await rates.charge_for_new(clients.client_of(request))
    language = get_language_from_request(request)
    await in_database(subscriptions.keep, token, given, language, site, by_token=True)
    return json_response({}, status=201)


@require_POST
@for_browser
def switch_on(request: HttpRequest) -> HttpResponse:
    if not credentials.is_known(identity.browser_secret(request)):
        raise Refusal("not_allowed", N_("Start or join a match first."))
    return _keep(request, _given(request))


@require_POST
@for_browser
def renew(request: HttpRequest) -> HttpResponse:
    """Follow a new endpoint or language, but bring back nothing that was ended."""
    given, own = _given(request), subscriptions.of(identity.browser_secret(request))
    if not own.exists():
        return json_response({"on": False})
    language = get_language_from_request(request)
    if own.filter(endpoint=given.endpoint, auth=given.keys.auth, language=language).exists():
        return json_response({"on": True})
    return _keep(request, given)


@require_POST
@for_browser
def switch_off(request: HttpRequest) -> HttpResponse:
    subscriptions.end_for_browsers([identity.digest(identity.browser_secret(request))])
    return json_response({"on": False})


def _given(request: HttpRequest) -> subscriptions.PushSubscription:
    given = subscriptions.read(request.POST.get("subscription", ""))
    subscriptions.end_for_lost_cookies(identity.browser_secret(request), given)
    return given


def _keep(request: HttpRequest, given: subscriptions.PushSubscription) -> HttpResponse:
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    secret, site = identity.browser_secret(request), links.share_origin(request)
    subscriptions.keep(secret, given, get_language_from_request(request), site, by_token=False)
    return json_response({"on": True})
