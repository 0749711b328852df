from django.urls import path

from evaluation import web

urlpatterns = [
    path("", web.runs, name="runs"),
    path("new/", web.start, name="start_run"),
    path("<int:pk>/", web.run, name="run"),
    path("<int:pk>/control/", web.control, name="control_run"),
    path("<int:pk>/report.<slug:extension>", web.export, name="export_run"),
    path("<int:pk>/topics/<int:topic_id>/", web.topic, name="run_topic"),
]
