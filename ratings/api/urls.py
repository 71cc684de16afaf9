from django.urls import include, path

from ratings.api import docs
from ratings.api.views import compare, dishes, lists, restaurants, reviews, search, taking_part, trends

of_a_restaurant = [
    path("", restaurants.RestaurantView.as_view(), name="api-restaurant"),
    path("aspects/", restaurants.AspectTreeView.as_view()),
    path("aspects/<slug:aspect>/", restaurants.AspectSentencesView.as_view()),
    path("aspects/<slug:aspect>/over-time/", restaurants.OverTimeView.as_view()),
    path("categories/<slug:category>/", restaurants.CategorySentencesView.as_view()),
    path("menu/", restaurants.MenuView.as_view()),
    path("photos/", restaurants.PhotosView.as_view()),
    path("safety-reports/", restaurants.SafetyReportsView.as_view()),
    path("reviews/", reviews.ReviewsView.as_view()),
    path("my-review/", taking_part.OwnReviewView.as_view(), name="api-own-review"),
    path("my-review/photos/", taking_part.OwnPhotosView.as_view(), name="api-own-photos"),
    path("my-review/photos/<int:id>/", taking_part.OwnPhotoView.as_view()),
]

urlpatterns = [
    path("", docs.IndexView.as_view(), name="api"),
    path("schema/", docs.SchemaView.as_view(), name="api-schema"),
    path("docs/", docs.DocsView.as_view(), name="api-docs"),
    path("restaurants/", search.RestaurantsView.as_view(), name="api-restaurants"),
    path("search/suggestions/", search.SuggestionsView.as_view()),
    path("search/pins/", search.PinsView.as_view()),
    path("search/options/", search.OptionsView.as_view()),
    path("search/highlights/", search.HighlightsView.as_view()),
    path("restaurants/<uslug:slug>/", include(of_a_restaurant)),
    path("reviews/<int:id>/", reviews.ReviewView.as_view()),
    path("dishes/", dishes.DishesView.as_view(), name="api-dishes"),
    path("dishes/<int:id>/", dishes.DishView.as_view()),
    path("dishes/<int:id>/sentences/", dishes.DishSentencesView.as_view()),
    path("categories/<slug:slug>/", dishes.CategoryRankingView.as_view()),
    path("categories/<slug:slug>/cities/", dishes.CategoryCitiesView.as_view()),
    path("compare/", compare.ComparisonView.as_view(), name="api-compare"),
    path("compare/changes/", compare.ChangesView.as_view()),
    path("trends/", trends.AnalysesView.as_view(), name="api-trends"),
    path("trends/cities/", trends.TownsView.as_view()),
    path("trends/cities/<uslug:slug>/", trends.WhatToEatView.as_view()),
    path("trends/behind/", trends.BehindView.as_view(), name="api-behind"),
    path("trends/<slug:slug>/", trends.ChartView.as_view()),
    path("my-reviews/", taking_part.OwnReviewsView.as_view()),
    path("reviews/<int:id>/flags/", taking_part.FlagView.as_view()),
    path("analyze/", taking_part.ReadingView.as_view(), name="api-analyze"),
    path("aspects/", lists.AspectsView.as_view(), name="api-aspects"),
    path("occasions/", lists.OccasionsView.as_view(), name="api-occasions"),
    path("cities/", lists.CitiesView.as_view(), name="api-cities"),
    path("cuisines/", lists.CuisinesView.as_view(), name="api-cuisines"),
    path("categories/", lists.CategoriesView.as_view(), name="api-categories"),
    # With the slash, so that Django still redirects an address that only lacks one.
    path("<path:rest>/", docs.NowhereView.as_view()),
]
