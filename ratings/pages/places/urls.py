from django.urls import path

from ratings.pages.places import views

urlpatterns = [
    path("restaurants/<uslug:slug>/", views.soon, name="restaurant"),
    path("restaurants/<uslug:slug>/aspects/<slug:aspect>/", views.soon, name="aspect"),
    path("restaurants/<uslug:slug>/categories/<slug:category>/", views.soon, name="restaurant-category"),
    path("restaurants/<uslug:slug>/reviews/", views.soon, name="reviews"),
    path("restaurants/<uslug:slug>/reviews/<int:pk>/", views.soon, name="review"),
    path("restaurants/<uslug:slug>/menu/", views.soon, name="menu"),
    path("dishes/", views.soon, name="dishes"),
    path("dishes/<int:pk>/", views.soon, name="dish"),
    path("categories/<slug:slug>/", views.soon, name="category"),
    path("method/", views.soon, name="method"),
]
