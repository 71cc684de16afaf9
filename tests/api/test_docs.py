import io
import subprocess
import sys

from django.core.management import call_command


def test_the_schema_is_valid_and_made_with_no_warning():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_the_schema_is_served_as_json_or_yaml(client, schema):
    assert client.get("/api/v1/schema/").json() == schema
    assert client.get("/api/v1/schema/?format=yaml").text.startswith("openapi: 3.1.0\n")


def test_parameters_come_from_the_pages_forms(schema):
    def parameters(path):
        return {p["name"]: p["schema"] for p in schema["paths"][f"/api/v1/{path}"]["get"]["parameters"]}

    menu = parameters("restaurants/{slug}/menu/")
    assert set(menu) == {"slug", "q", "sort", "page", "page_size"}
    assert menu["sort"]["enum"] == ["menu", "best", "mentioned"]
    assert parameters("restaurants/")["price"] == {"type": "array", "items": {"type": "integer", "enum": [1, 2, 3, 4]}}
    assert set(parameters("trends/{slug}/")) == {"slug", "city", "aspect"}


def test_starting_a_command_does_not_import_the_api():
    script = "import django, sys; django.setup(); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "ratings.models" in imported
    assert not {"ratings.api", "rest_framework.serializers", "django_filters"} & set(imported)


def test_the_index_leads_somewhere(client, db):
    links = client.get("/api/v1/").json()
    statuses = {name: client.get(url).status_code for name, url in links.items()}
    assert statuses == dict.fromkeys(links, 200) | {"analyze": 405}


def test_an_unknown_address_gets_json_and_one_without_its_slash_a_redirect(client, db):
    for response in (client.get("/api/v1/nothing/"), client.post("/api/v1/dishes/x/")):
        assert response.status_code == 404
        assert "/api/v1/docs/" in response.json()["detail"]
    assert client.get("/api/v1/cities").url == "/api/v1/cities/"
