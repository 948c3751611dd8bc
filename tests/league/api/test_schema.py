"""The schema describes every answer: each has a shape, and real answers fit theirs with no key left over."""

import re

import jsonschema_rs
import pytest

from tests.furnished import address, furnish, routes


@pytest.fixture
def schema(api):
    return api.get("/api/v1/schema/?format=json").json()


def strict(node):
    """From OpenAPI's dialect to JSON Schema's."""
    if isinstance(node, list):
        return [strict(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: strict(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        node["additionalProperties"] = False
    return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", False) is True else node


def operations(schema):
    return [(path, method, each) for path, methods in schema["paths"].items() for method, each in methods.items()]


def test_every_operation_says_what_it_answers_and_how_it_refuses(schema):
    for path, method, operation in operations(schema):
        if path != "/api/v1/schema/":
            answers = {code: each for code, each in operation["responses"].items() if code != "204"}
            assert "4XX" in answers and len(answers) > 1, (method, path)
            assert all("$ref" in each["content"]["application/json"]["schema"] for each in answers.values()), path


def test_real_answers_fit(api, schema):
    club, checked = furnish(), 0
    by_shape = {re.sub(r"<\w+>", "_", route): route for route in routes()}
    for path, method, operation in operations(schema):
        if method == "get" and path != "/api/v1/schema/":
            route = by_shape[re.sub(r"{\w+}", "_", path)]
            answer = api.get(address(route, club), headers={"X-Seat-Device": club["device"]})
            described = operation["responses"]["200" if answer.status_code == 200 else "4XX"]
            shape = described["content"]["application/json"]["schema"] | {"components": schema["components"]}
            assert [error.message for error in jsonschema_rs.iter_errors(strict(shape), answer.json())] == [], path
            checked += answer.status_code == 200
    assert checked >= 15
