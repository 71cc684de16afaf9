import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
application = get_wsgi_application()

# The first visitor should not wait for the views to be imported.
import_module(settings.ROOT_URLCONF)
# Nor should every hundredth wait 60 ms while the collector walks all that was imported.
gc.freeze()
