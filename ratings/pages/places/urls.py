from django.urls import path

from ratings.pages.places import dishes, method, restaurant, reviews, sentences

urlpatterns = [
    path("restaurants/<uslug:slug>/", restaurant.restaurant, name="restaurant"),
    path("restaurants/<uslug:slug>/menu/", restaurant.menu, name="menu"),
    path("restaurants/<uslug:slug>/aspects/<slug:aspect>/", sentences.aspect, name="aspect"),
    path("restaurants/<uslug:slug>/categories/<slug:category>/", sentences.category, name="restaurant-category"),
    path("restaurants/<uslug:slug>/reviews/", reviews.reviews, name="reviews"),
    path("restaurants/<uslug:slug>/reviews/<int:pk>/", reviews.review, name="review"),
    path("dishes/", dishes.search, name="dishes"),
    path("dishes/<int:pk>/", sentences.dish, name="dish"),
    path("categories/<slug:slug>/", dishes.category, name="category"),
    path("method/", method.method, name="method"),
]
