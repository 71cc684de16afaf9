"""schema.org menus in JSON-LD: a Menu, or a Restaurant with one, alone or in a @graph."""

import html
import re
from collections.abc import Iterator
from typing import Any

from ratings.sources import limits
from ratings.sources.errors import RowError
from ratings.sources.formats.format import Format
from ratings.sources.rows import Row

EATERIES = {"Restaurant", "FoodEstablishment", "CafeOrCoffeeShop", "Bakery", "BarOrPub", "FastFoodRestaurant"}
EATERIES |= {"IceCreamShop", "Brewery", "Winery", "LocalBusiness"}
PARTS = ("hasMenu", "menu", "mainEntity", "hasMenuSection", "hasMenuItem")

MENU = Format(
    "schema.org menu",
    "menus",
    {
        "restaurant": "Restaurant.name",
        "city": "Restaurant.addressLocality",
        "address": "Restaurant.streetAddress",
        "name": "MenuItem.name",
        "description": "MenuItem.description",
        "section": "MenuSection.name",
        "size": "Offer.name",
        "price": "Offer.price",
        "currency": "Offer.priceCurrency",
    },
    marks=("MenuItem.name MenuSection.name Offer.price",),
)


def menu_rows(document: Row) -> Iterator[Row]:
    """One row for each offer of each item."""
    nodes = _nodes(document.get("@graph")) or [document]
    # In a graph, a node may stand apart and be referred to by its @id.
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str)}
    restaurants = [node for node in nodes if _types(node) & EATERIES]
    sole = _restaurant(restaurants[0]) if len(restaurants) == 1 else {}
    visited: set[int] = set()

    def resolve(value: Any) -> list[Row]:
        return [by_id.get(str(node.get("@id")), node) for node in _nodes(value)]

    def walk(node: Row, row: Row, depth: int) -> Iterator[Row]:
        if depth > limits.NESTING:
            raise RowError(f"is nested more than {limits.NESTING} levels deep")
        if id(node) in visited:
            return
        visited.add(id(node))
        for owner in (*resolve(node.get("provider")), node):
            if _types(owner) & EATERIES:
                row = row | _restaurant(owner)
        if "MenuSection" in _types(node):
            row = row | {"MenuSection.name": _text(node.get("name"))}
        if "MenuItem" in _types(node):
            yield from _offers(node, row, resolve(node.get("offers")))
        for key in PARTS:
            for part in resolve(node.get(key)):
                yield from walk(part, row, depth + 1)

    # Wholes before their parts, so that an item is met inside its section.
    for wanted in (EATERIES, {"Menu", "WebPage"}, {"MenuSection"}, {"MenuItem"}):
        for node in nodes:
            if _types(node) & wanted:
                yield from walk(node, {"MenuSection.name": None, **sole}, 0)


def _offers(item: Row, row: Row, offers: list[Row]) -> Iterator[Row]:
    for offer in offers or [{}]:
        priced = offer if "price" in offer else next(iter(_nodes(offer.get("priceSpecification"))), offer)
        yield row | {
            "MenuItem.name": _text(item.get("name")),
            "MenuItem.description": _text(item.get("description")),
            "Offer.name": _text(offer.get("name")) if len(offers) > 1 else None,
            "Offer.price": priced.get("price", priced.get("lowPrice")),
            "Offer.priceCurrency": priced.get("priceCurrency"),
        }


def _restaurant(node: Row) -> Row:
    address = next(iter(_nodes(node.get("address"))), {"streetAddress": node.get("address")})
    found = {
        "Restaurant.name": _text(node.get("name")),
        "Restaurant.addressLocality": _text(address.get("addressLocality")),
        "Restaurant.streetAddress": _text(address.get("streetAddress")),
    }
    return {column: value for column, value in found.items() if value}


def _listed(value: Any) -> list[Any]:
    """In JSON-LD any property may hold one value or several."""
    return value if isinstance(value, list) else [value]


def _nodes(value: Any) -> list[Row]:
    return [node for node in _listed(value) if isinstance(node, dict)]


def _types(node: Row) -> set[str]:
    return {str(name).rsplit("/", 1)[-1].removeprefix("schema:") for name in _listed(node.get("@type"))}


def _text(value: Any) -> Any:
    """The English one, where a text is given in several languages."""
    if tagged := _nodes(value):
        text = min(tagged, key=lambda text: not str(text.get("@language")).startswith("en")).get("@value")
    else:
        text = next(iter(_listed(value)), None)
    # Sites write their JSON-LD with the escaping of the page around it.
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text) if isinstance(text, str) else text
