from django.urls import path

import games.urls  # noqa: F401 - it registers the `id` converter
from notifications import views

urlpatterns = [
    path("api/v1/push", views.key),
    path("api/v1/matches/<id:match_id>/push", views.subscribe_seat),
    path("push/on", views.switch_on),
    path("push/renew", views.renew),
    path("push/off", views.switch_off),
]
