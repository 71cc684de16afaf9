from eatery_site.settings import *  # noqa: F403
