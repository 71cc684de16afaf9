from django.urls import path

from ratings.pages.trends import analyses, behind, compare, history

urlpatterns = [
    path("trends/", analyses.overview, name="trends"),
    path("trends/cities/", analyses.cities, name="trend-cities"),
    path("trends/cities/<uslug:slug>/", analyses.city, name="city-trends"),
    path("trends/behind/", behind.restaurants, name="trend-restaurants"),
    path("trends/<slug:slug>/", analyses.analysis, name="analysis"),
    path("trends/<slug:slug>.csv", analyses.analysis_csv, name="analysis-csv"),
    path("compare/", compare.compare, name="compare"),
    path("restaurants/<uslug:slug>/over-time/<slug:aspect>/", history.over_time, name="over-time"),
]
