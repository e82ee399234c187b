"""The WSGI application. Importing it prepares the data directory."""

import os

from django.core.wsgi import get_wsgi_application

from bridgesite import data

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bridgesite.settings")
data.prepare()
application = get_wsgi_application()
