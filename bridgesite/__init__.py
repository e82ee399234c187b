"""The Django project: settings, URLs, the server and the console script."""
