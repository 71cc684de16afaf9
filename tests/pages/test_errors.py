import pytest
from django.test import Client
from django.views.defaults import server_error


def test_a_wrong_parameter_is_named_with_a_way_to_go_on_without_it(db, client):
    response = client.get("/dishes/?q=ramen&page=<b>")
    assert response.status_code == 400
    assert "<code>page</code>: Enter a whole number." in response.text
    assert 'href="?q=ramen"' in response.text


@pytest.mark.parametrize("asked", [{"HTTP_HOST": "not a host"}, {"QUERY_STRING": "a=1&" * 2000}])
def test_an_unreadable_request_gets_the_400_page(db, client, asked):
    response = client.get("/dishes/", **asked)
    assert (response.status_code, "take that order" in response.text) == (400, True)


def test_the_404_page_offers_a_search(db, client):
    response = client.get("/no/such/page/")
    assert (response.status_code, 'action="/restaurants/"' in response.text) == (404, True)


def test_an_expired_form_says_what_to_do(db):
    response = Client(enforce_csrf_checks=True).post("/dishes/")
    assert (response.status_code, "Nothing was saved" in response.text) == (403, True)


def test_the_500_page_needs_no_database(rf):
    assert "We dropped a plate" in server_error(rf.get("/")).text


@pytest.mark.parametrize("demo", [True, False])
def test_only_the_demo_says_that_it_is_fictional(db, client, settings, demo):
    settings.DEMO = demo
    assert ("fictional" in client.get("/method/").text) == demo
