from django.urls import include, path

urlpatterns = [path("", include(f"{app}.urls")) for app in ("games", "challenges", "notifications")]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.page_not_found"
