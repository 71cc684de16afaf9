"""Who may open each URL. Written out apart from the views, which are what is being tested."""

ROLES = ANYONE = frozenset(
    {"anonymous", "diner", "another diner", "annotator", "reviewer", "editor", "staff", "admin"}
    | {"token", "another token"}
)
TOKENS = frozenset({"token", "another token"})
SIGNED_IN = ANYONE - TOKENS - {"anonymous"}
ANNOTATORS = frozenset({"annotator", "reviewer", "admin"})
REVIEWERS = frozenset({"reviewer", "admin"})
EDITORS = frozenset({"editor", "admin"})
ADMINS = frozenset({"admin"})
# Django's own frame of the admin, which shows no data. "staff" has the flag of that name and no role.
AT_THE_DESK = REVIEWERS | EDITORS | {"staff"}
NOBODY = frozenset()


def under(prefix, roles, routes):
    """`routes` has spaces between, and "." for the prefix itself. A parameter is written as its name in brackets."""
    return {prefix + ("" if route == "." else route): frozenset(roles) for route in routes.split()}


PAGES = {
    **under("", ANYONE, ". healthz method/ compare/ try/ flag/<pk>/ photos/<name> search/suggestions/ search/pins/"),
    **under("", ANYONE, "restaurants/ dishes/ dishes/<pk>/ categories/<slug>/"),
    **under("restaurants/<slug>/", ANYONE, ". menu/ reviews/ reviews/<pk>/ categories/<category>/"),
    **under("restaurants/<slug>/", ANYONE, "aspects/<aspect>/ over-time/<aspect>/"),
    **under("restaurants/<slug>/my-review/", SIGNED_IN, "write/"),
    **under("restaurants/<slug>/my-review/", {"diner"}, ". delete/"),
    **under("trends/", ANYONE, ". cities/ cities/<slug>/ behind/ <slug>/ <slug>.csv"),
    **under("account/", ANYONE, "sign-up/ sign-in/ sign-out/ forgotten/ reset/<uidb64>/<token>/"),
    **under("account/", SIGNED_IN, ". password/ token/ delete/ email/"),
    **under("account/", {"diner"}, "email/<token>/"),
}
ANNOTATING = {
    **under("annotate/", ANYONE, ". guide/ join/<token>/"),
    **under("annotate/", NOBODY, "join/"),  # until an admin opens the door
    **under("annotate/", ANNOTATORS, "start/ task/ task/<pk>/undo/ changes/"),
    **under("annotate/", {"annotator"}, "task/<pk>/ task/<pk>/lesson/"),
    **under("annotate/", REVIEWERS, "review/ review/<pk>/ agreement/"),
}
ADMIN = {
    **under("admin/", ANYONE, "login/ join/<uidb64>/<token>/ password_change/"),
    **under("admin/", NOBODY, "first/<token>/"),  # since the site has an admin
    **under("admin/", NOBODY, "autocomplete/ r/<content_type_id>/<object_id>/ <url>"),
    **under("admin/", AT_THE_DESK, "jsi18n/ password_change/done/"),
    **under("admin/", ANYONE, "logout/"),
    **under("admin/", REVIEWERS | EDITORS, "."),
    **under("admin/taxonomy/", EDITORS, ". export/ import/ changes/ changes/<pk>/undo/"),
    **under("admin/taxonomy/aspects/", EDITORS, "<slug>/ <slug>/<action>/"),
    **under("admin/", EDITORS, "teach/<slug>/ suggestions/ suggestions/<pk>/ weights/ weights/<slug>/"),
    **under("admin/occasions/", EDITORS, ". new/ <pk>/"),
    **under("admin/", ADMINS, "imports/ imports/<pk>/undo/ uploads/<pk>/ uploads/<pk>/skipped/"),
    **under("admin/", ADMINS, "restaurants/ menu-lines/<pk>/ dishes/<pk>/ categories/ categories/<slug>/"),
    **under("admin/restaurants/<pk>/", ADMINS, ". duplicates/ merge/ menu/ menu/new/ dishes/ reviews/"),
    **under("admin/", ADMINS, "flags/ reviews/<pk>/ people/ people/new/ people/<pk>/ operations/ retraining/"),
    **under("admin/annotation/", ADMINS, "campaigns/ campaigns/new/ campaigns/<pk>/ annotators/ annotators/<pk>/"),
    **under("admin/annotation/", ADMINS, "invitations/ invitations/<pk>/revoke/"),
}
API = {
    **under("api/v1/", ANYONE, ". schema/ docs/ restaurants/ aspects/ occasions/ cities/ cuisines/ analyze/"),
    **under("api/v1/", ANYONE, "compare/ compare/changes/ reviews/<id>/ reviews/<id>/flags/"),
    **under("api/v1/search/", ANYONE, "suggestions/ pins/ options/ highlights/"),
    **under("api/v1/restaurants/<slug>/", ANYONE, ". menu/ photos/ safety-reports/ reviews/ categories/<category>/"),
    **under("api/v1/restaurants/<slug>/aspects/", ANYONE, ". <aspect>/ <aspect>/over-time/"),
    **under("api/v1/dishes/", ANYONE, ". <id>/ <id>/sentences/"),
    **under("api/v1/categories/", ANYONE, ". <slug>/ <slug>/cities/"),
    **under("api/v1/trends/", ANYONE, ". cities/ cities/<slug>/ behind/ <slug>/"),
    **under("api/v1/", TOKENS, "my-reviews/"),
    **under("api/v1/restaurants/<slug>/my-review/", {"token"}, ". photos/ photos/<id>/"),
    **under("api/v1/", NOBODY, "<rest>/"),
}
RULES = PAGES | ANNOTATING | ADMIN | API
# Anyone with a token may write a review of their own.
BY_METHOD = {("PUT", "api/v1/restaurants/<slug>/my-review/"): TOKENS}

OPEN_WHEN_PRIVATE = {
    *("healthz", "account/sign-in/", "account/forgotten/", "account/reset/<uidb64>/<token>/", "admin/login/"),
    *("admin/join/<uidb64>/<token>/", "annotate/join/<token>/"),
}


def allowed(method, route, private):
    roles = BY_METHOD.get((method, route), RULES[route])
    if not private or route in OPEN_WHEN_PRIVATE:
        return roles
    if route == "account/sign-up/":
        return NOBODY
    return roles & (SIGNED_IN | TOKENS if route.startswith(("api/", "photos/")) else SIGNED_IN)
