"""Importing this sets Django up on a new, empty site, which lasts as long as the process."""

import os
from contextlib import ExitStack

import django
from scratch import new_site

from eatery_site.startup import prepare_database

held = ExitStack()
os.environ.update(held.enter_context(new_site()), DJANGO_SETTINGS_MODULE="eatery_site.settings")
django.setup()
prepare_database()
