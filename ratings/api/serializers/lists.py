from rest_framework import serializers as s

from ratings.api.serializers.common import NamedSerializer, strings


class AspectSerializer(NamedSerializer):
    description = s.CharField()
    parent = s.CharField(allow_null=True)  # type: ignore[assignment]
    aliases = strings(help_text="Merged and retired slugs that now mean this aspect.")
    scored = s.BooleanField(help_text="False for food safety, which is only ever quoted.")


class OccasionSerializer(NamedSerializer):
    weights = s.DictField(child=s.IntegerField(), help_text="By aspect.")


class CountedSerializer(NamedSerializer):
    restaurants = s.IntegerField(help_text="The open ones.")


class CategorySerializer(CountedSerializer):
    drink = s.BooleanField()
