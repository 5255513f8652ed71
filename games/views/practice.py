"""Starting a practice from a page: a retry from the review, or a code of the lesson."""

from dataclasses import replace

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from games import runtime
from games.computer import retries
from games.forms import LessonForm, RetryForm
from games.limits import clients, rates
from games.match import ids, practice
from games.match.state import MatchState
from games.play import writer
from games.players import identity, viewers
from games.protocol import outgoing
from games.storage import store
from games.views.api import json_response
from games.views.decorators import for_browser


@require_POST
@for_browser
def retry(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = RetryForm(request.POST).read(), clients.client_of(request)
    played = store.load(match_id)
    viewers.by_cookie(played, request).require_code_access()
    async_to_sync(rates.charge_for_new)(client)
    state = async_to_sync(retries.set_up)(played, number, asked["row"], client)
    state = _create(request, state, asked)
    origin = {"match": match_id, "round": number, "row": asked["row"]}
    return json_response(outgoing.Started(reverse("match", args=[state.id], query=origin)))


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def lesson(request: HttpRequest) -> HttpResponse:
    """`match` is the invitation that the player came from, to lead back to at the end."""
    if request.method != "POST":
        return redirect("rules")
    asked = LessonForm(request.POST).read()
    async_to_sync(rates.charge_for_attempt)(clients.client_of(request))
    state = _create(request, practice.lesson(asked["step"], runtime.world()), asked)
    back = {"match": asked["match"]} if ids.is_match_id(asked["match"]) else None
    return redirect(reverse("match", args=[state.id], query=back))


def _create(request: HttpRequest, state: MatchState, asked: dict[str, object]) -> MatchState:
    """The same form twice, as after a double tap, gives one practice."""
    secret = identity.browser_secret(request)
    if asked["once"]:
        state = replace(state, id=ids.match_id_for(secret, repr((request.path, asked))))
    return async_to_sync(writer.create)(state, secret)
