"""Whatever is sent, the answer is JSON that names the fault."""

import json

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratings.models import Allowance, Review
from tests import known_readings

ODD_VALUES = ["\0", "9" * 30, "-1", "nan", "x" * 3000, "(%_\\'😀"]
OWN = "restaurants/the-quay/my-review/"


@pytest.fixture
def writable(db):
    review = known_readings.review(known_readings.restaurant("The Quay"), "It was fine.")
    return [("put", OWN), ("post", f"reviews/{review.pk}/flags/"), ("post", "analyze/")]


def test_an_odd_parameter_is_never_a_server_error(api, readable):
    for path, parameters in readable.items():
        cache.clear()
        Allowance.objects.all().delete()
        for name in {"w.noise" if name == "weights" else name for name in parameters} - {"page_size"}:
            for value in ODD_VALUES:
                response = api.client.get(f"/api/v1/{path}", {name: value})
                assert response.status_code in (200, 400, 404), (path, name, value)
                assert response.status_code != 400 or name in response.json()["problems"], (path, name, value)


@pytest.mark.parametrize("path", ["dishes/{}/", "dishes/{}/sentences/", "reviews/{}/", "restaurants/{}/"])
def test_an_impossible_id_is_not_found(client, db, path):
    for pk in ("0", "9" * 30, "9" * 5000, "%00", "%ff"):
        response = client.get(f"/api/v1/{path.format(pk)}")
        assert (response.status_code, response["Content-Type"]) == (404, "application/json")


def test_too_many_parameters_are_refused(api):
    assert "too many" in api.get("restaurants/", price=[1] * 1001, status=400)["detail"]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("{", "parse error"),
        (b'{"text": "\xff"}', "parse error"),
        ('{"text": NaN}', "parse error"),
        ('{"text": ' + "9" * 5000 + "}", "parse error"),
        ("[]", "object"),
        ("null", "object"),
        ("[" * 100_000, "nested"),
        ('{"text":' + "[" * 500 + "]" * 500 + "}", "nested"),
        ('{"text": "' + "x" * 3_000_000 + '"}', "larger than"),
        ('{"text": "a\\u0000", "kind": "a\\u0000"}', ": "),
        ('{"text": "a\\ud800", "kind": "\\ud800"}', ": "),
        ('{"text": 5, "kind": []}', ": "),
        ("{}", "required"),
    ],
    ids=lambda value: ascii(value[:14]),
)
def test_a_broken_body_is_refused(ines, writable, body, told):
    for method, path in writable:
        assert told in ines.send(method, path, body, status=400)["detail"]
    assert Review.objects.count() == 1


def test_a_form_post_is_told_what_is_wrong(client, db):
    response = client.post("/api/v1/analyze/", {"text": "Good."})
    assert (response.status_code, "media type" in response.json()["detail"]) == (415, True)


def test_a_nested_fault_is_named_by_its_path(api):
    menu = [{"name": "Soup"}, {"name": "Pie", "price": "nan"}, "Tart"]
    refusal = api.send("post", "analyze/", {"text": "Good.", "menu": menu}, status=400)
    assert list(refusal["problems"]) == ["menu.1.price", "menu.2"]


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "price"]), inner),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["text", "stars", "kind", "at", "note", "menu"]), anything)
def test_any_value_of_any_field_is_taken_or_refused(ines, writable, name, value):
    Allowance.objects.all().delete()
    body = json.dumps({"text": "Fine.", "kind": "misread", "at": 0, name: value})
    for method, path in writable:
        ines.send(method, path, body, status=(200, 201, 400))
