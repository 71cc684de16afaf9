import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from eatery_site.charsets import utf_8_only
from eatery_site.proxies import behind

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
application = utf_8_only(behind(settings.PROXIES, get_wsgi_application()))

# The first visitor should not wait for the views to be imported.
import_module(settings.ROOT_URLCONF)
# Nor should every hundredth wait 60 ms while the collector walks all that was imported.
gc.freeze()
