from django.urls import include, path, register_converter

from ratings.pages.parameters import UnicodeSlug

register_converter(UnicodeSlug, "uslug")

urlpatterns = [
    path("", include("ratings.pages.search.urls")),
    path("", include("ratings.pages.places.urls")),
    path("", include("ratings.pages.trends.urls")),
    path("", include("ratings.pages.diners.urls")),
]
