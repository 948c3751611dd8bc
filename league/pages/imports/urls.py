from django.urls import path

from league.pages.imports import views

urlpatterns = [
    path("admin/import/", views.upload, name="import"),
    path("admin/import/<uuid:key>/", views.preview, name="import-preview"),
]
