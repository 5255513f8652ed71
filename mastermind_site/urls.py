from django.urls import include, path

urlpatterns = [path("", include("games.urls")), path("", include("notifications.urls"))]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.page_not_found"
