"""Gunicorn's settings. Naming them also keeps it from running a gunicorn.conf.py that it finds."""

from summarizer.environment import setting

threads = 8
loglevel = "warning"
control_socket_disable = True
graceful_timeout = setting("QFSUM_GRACE_SECONDS")
