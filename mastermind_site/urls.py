from django.urls import include, path

from mastermind_site.hosting import about, health, monitoring

urlpatterns = [
    path("healthz", health.healthz),
    path("metrics", monitoring.scrape),
    path("about/", about.about, name="about"),
    path("", include("games.urls")),
    path("", include("challenges.urls")),
    path("", include("notifications.urls")),
]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.page_not_found"
