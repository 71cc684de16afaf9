"""Schemathesis makes requests from the published schema. FUZZ_EXAMPLES=200 makes a long run of it."""

import json
import os

import requests
import schemathesis
from drf_spectacular.renderers import OpenApiJsonRenderer
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from ratings.api.docs import rendered_schema

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES") or 4)


def test_schemathesis_finds_no_server_error(scene):
    schema = schemathesis.openapi.from_dict(json.loads(rendered_schema(OpenApiJsonRenderer)))
    statuses = []
    for operation in (found.ok() for found in schema.get_all_operations()):
        statuses += fuzz(scene, operation)
    print({status: statuses.count(status) for status in sorted(set(statuses))})
    assert {200, 201, 400, 401} <= set(statuses)


def fuzz(scene, operation):
    route = operation.path[1:].replace("{", "<").replace("}", ">")
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    statuses = []

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(cases, st.sampled_from(["token", "anonymous"]), st.sampled_from([True, True, True, False]))
    def answered(case, role, of_something_real):
        # A made-up id is not found, and the rest of the request is then never looked at.
        if of_something_real and case.path_parameters:
            case.path_parameters = {name: scene.values(route)[name] for name in case.path_parameters}
        response = scene.visitors[role].visit(*on_the_wire(case))
        assert response.status_code < 500
        statuses.append(response.status_code)

    answered()
    return statuses


def on_the_wire(case):
    sent = requests.Request(**case.as_transport_kwargs(base_url="http://testserver")).prepare()
    return sent.method, sent.path_url, sent.body or "", sent.headers.get("Content-Type", "")
