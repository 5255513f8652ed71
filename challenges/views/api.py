"""HTTP for programs. These views ignore cookies."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse

from challenges import attempts, authoring, closing, lookup, messages, results, secrecy, spreadsheet
from challenges.models import Challenge, page_of
from games.limits import clients, rates
from games.match import moves
from games.match.user_text import clean_name
from games.pages import links
from games.players import identity
from games.protocol import incoming
from games.storage.database import in_database
from games.views.api import endpoint, json_response, seated
from scoring.refusal import N_, Refusal


@endpoint("POST")
async def create(request: HttpRequest) -> HttpResponse:
    asked = incoming.parse(messages.NEW_CHALLENGE, request.body)
    rules = incoming.chosen_rules(asked.preset, asked.rules, moves.DEFAULT_RULES)
    name, token = clean_name(asked.name), identity.new_secret()
    await rates.charge_for_new(clients.client_of(request))
    return _authored(request, await authoring.create(name, rules, asked.code, token), token)


@endpoint("GET")
async def challenge(request: HttpRequest, typed: str) -> HttpResponse:
    return await _view(await in_database(lookup.find, typed))


@endpoint("GET")
async def daily(request: HttpRequest, day: str) -> HttpResponse:
    return await _view(await in_database(lookup.of_day, day))


@endpoint("POST")
async def attempt(request: HttpRequest, typed: str) -> HttpResponse:
    """With a token that the group knows, the attempt is that player's, and keeps the token."""
    asked = incoming.parse(messages.NEW_ATTEMPT, request.body)
    found, token = await in_database(lookup.find, typed), identity.bearer_token(request)
    if token is not None and not (await in_database(secrecy.access_to, found, token)).known:
        raise Refusal("bad_token", N_("That token isn’t one of this challenge’s."))
    name = "" if found.day and asked.name is None else clean_name(asked.name or "")
    token = token or identity.new_secret()
    match_id = await attempts.start(found, name, token, clients.client_of(request))
    return seated(request, match_id, lookup.SEAT, token)


@endpoint("POST")
async def close(request: HttpRequest, typed: str) -> HttpResponse:
    found, _ = await _own(request, typed)
    incoming.parse(messages.NOTHING, request.body or b"{}")
    await closing.close(found)
    return await _view_again(found)


@endpoint("POST")
async def start_next(request: HttpRequest, typed: str) -> HttpResponse:
    found, token = await _own(request, typed)
    asked = incoming.parse(messages.NEXT_CODE, request.body or b"{}")
    rules = incoming.chosen_rules(asked.preset, asked.rules, found.game)
    await rates.charge_for_new(clients.client_of(request))
    return _authored(request, await authoring.start_next(found, rules, asked.code), token)


@endpoint("POST")
async def remove(request: HttpRequest, typed: str) -> HttpResponse:
    found, _ = await _own(request, typed)
    asked = incoming.parse(messages.REMOVE_NAME, request.body)
    await authoring.remove_name(found, asked.match, asked.everywhere)
    return await _view_again(found)


@endpoint("POST")
async def forget(request: HttpRequest, typed: str) -> HttpResponse:
    found, _ = await _own(request, typed)
    await authoring.erase_own_name(found)
    return await _view_again(found)


@endpoint("GET")
async def download(request: HttpRequest, typed: str, kind: str) -> HttpResponse:
    found, _ = await _own(request, typed)
    return await sync_to_async(spreadsheet.download)(found, kind)


async def _own(request: HttpRequest, typed: str) -> tuple[Challenge, str]:
    found, token = await in_database(lookup.find, typed), identity.bearer_token(request)
    if token is None or not await in_database(found.is_led_by, token):
        raise Refusal("bad_token", authoring.NOT_THE_AUTHOR)
    return found, token


async def _view(found: Challenge) -> HttpResponse:
    """On the request's own thread, as a page is, so that no move queues behind it."""
    return json_response(await sync_to_async(results.view_of)(found))


async def _view_again(changed: Challenge) -> HttpResponse:
    return await _view(await in_database(lookup.find, changed.id))


def _authored(request: HttpRequest, challenge_id: str, token: str) -> HttpResponse:
    url = links.share_origin(request) + page_of(challenge_id)
    return json_response(messages.Authored(challenge_id, url, token), status=201)
