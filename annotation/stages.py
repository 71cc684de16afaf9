"""The background work, as stages of the pipeline, which finds this module by its name."""

from annotation.work import filling, flags, settling
from ratings.pipeline.stages import STAGES, Stage

FILL = Stage(lambda: filling.unfilled().exists(), filling.fill_next)
TAKE_FLAGS = Stage(lambda: flags.untaken().exists(), flags.take_next)
RECOUNT = Stage(lambda: settling.to_recount().exists(), settling.recount_next)

STAGES.extend([RECOUNT, TAKE_FLAGS, FILL])
