from celery import Celery
from kombu.transport import sqlalchemy

from summarizer.site import use_settings

# The embedded queue is polled once a second otherwise. As a transport option this would be
# passed on to SQLAlchemy, which refuses it.
sqlalchemy.Transport.polling_interval = 0.1

use_settings()
app = Celery("qfsum")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
