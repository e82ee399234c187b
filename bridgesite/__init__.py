"""The Django project: settings, URLs, the server and the console script."""

__version__ = "0.2.0"
