import pytest

from ratings.models import Alias, Aspect
from ratings.taxonomy import default_taxonomy

pytestmark = pytest.mark.django_db


def test_a_new_database_holds_the_default_tree_of_four_levels():
    tree = Aspect.objects.taxonomy()
    assert list(tree.nodes.values()) == list(default_taxonomy().nodes.values())
    assert tree.lineage("noise") == ["noise", "environment", "ambience", "restaurant"]
    assert max(aspect.depth for aspect in Aspect.objects.all()) == 4


def test_an_alias_lies_under_the_aspect_that_it_leads_to():
    Alias.objects.create(slug="corkage", aspect_id="drinks-price")
    assert Aspect.objects.taxonomy().under("drinks") == ["drinks", "drinks-choice", "drinks-price", "corkage"]
