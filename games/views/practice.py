"""Starting a practice from a page: a retry from the review, or a code of the lesson."""

from dataclasses import replace

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from games import identity, outgoing, runtime
from games.computer import retries
from games.forms import LessonForm, RetryForm
from games.limits import clients, rates
from games.match import practice
from games.match.table import Table
from games.play import writer
from games.players import viewers
from games.storage import store
from games.views.api import json_response
from games.views.browser import for_browser


@require_POST
@for_browser
def retry(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = RetryForm(request.POST).read(), clients.client_of(request)
    played = store.load(match_id)
    viewers.by_cookie(played, request).require_insider()
    async_to_sync(rates.charge_for_new)(client)
    table = async_to_sync(retries.table_for)(played, number, asked["row"], client)
    table = _create(request, table, asked)
    origin = {"match": match_id, "round": number, "row": asked["row"]}
    return json_response(outgoing.Started(reverse("match", args=[table.id], query=origin)))


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def lesson(request: HttpRequest) -> HttpResponse:
    """`match` is the invitation that the player came from, to lead back to at the end."""
    if request.method != "POST":
        return redirect("rules")
    asked = LessonForm(request.POST).read()
    async_to_sync(rates.charge_for_attempt)(clients.client_of(request))
    table = _create(request, practice.lesson(asked["step"], runtime.world()), asked)
    back = {"match": asked["match"]} if identity.is_match_id(asked["match"]) else None
    return redirect(reverse("match", args=[table.id], query=back))


def _create(request: HttpRequest, table: Table, asked: dict[str, object]) -> Table:
    """The same form twice, as after a double tap, gives one practice."""
    secret = identity.browser_secret(request)
    if asked["once"]:
        table = replace(table, id=identity.match_id_for(secret, repr((request.path, asked))))
    return async_to_sync(writer.create)(table, secret)
