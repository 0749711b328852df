from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from summarizer.web.health import healthz

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]
