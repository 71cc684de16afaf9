from django.urls import include, path

urlpatterns = [
    path("", include("ratings.pages.search.urls")),
    path("", include("ratings.pages.places.urls")),
    path("", include("ratings.pages.trends.urls")),
    path("", include("ratings.pages.diners.urls")),
]
