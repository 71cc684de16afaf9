"""What each column of the model's two tables of scores stands for."""

from enum import IntEnum


class TargetTag(IntEnum):
    OUTSIDE = 0
    BEGINS = 1
    CONTINUES = 2
    BEGINS_DISH = 3
    CONTINUES_DISH = 4


class OpinionTag(IntEnum):
    OUTSIDE = 0
    BEGINS = 1
    CONTINUES = 2


# In both tables, the sentiments 1 to 5 and then one column for each aspect.
SENTIMENTS = slice(8, 13)
ASPECTS = slice(13, None)

# For each token. Its aspect scores say how strongly it shows that its sentence speaks of each aspect.
TARGET_TAGS = slice(0, 5)
OPINION_TAGS = slice(5, 8)

# For each pair of an opinion and a target.
LINK = 0
IMPLICIT = 1
