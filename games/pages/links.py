"""Addresses to hand to someone else."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from games.pages import lan_address


def share_origin(request: HttpRequest) -> str:
    """Where a friend can reach this server, which may not be where this browser came in."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    own = f"{request.scheme}://{request.get_host()}"
    if not is_local(own):
        return own
    return lan_address.home_network_origin(settings.LISTENING_ON, request.get_port()) or own


def is_local(origin: str) -> bool:
    host, _ = split_domain_port(origin.partition("://")[2])
    return lan_address.is_this_machine_only(host)


def match_url(request: HttpRequest, match_id: str) -> str:
    return share_origin(request) + reverse("match", args=[match_id])


def qr_code(url: str) -> str:
    """The link as an image address."""
    return segno.make(url, error="m").svg_data_uri(light="#fff", omitsize=True)
