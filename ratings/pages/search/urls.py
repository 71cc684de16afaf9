from django.urls import path

from ratings.pages.search import views

urlpatterns = [
    path("", views.home, name="home"),
    path("restaurants/", views.restaurants, name="restaurants"),
    # Not under restaurants/, where they would hide a restaurant with that slug.
    path("search/suggestions/", views.suggestions, name="suggestions"),
    path("search/pins/", views.pins, name="pins"),
]
