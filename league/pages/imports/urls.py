from django.urls import path

from league.pages.imports import preview, views

urlpatterns = [
    path("admin/import/", views.upload, name="import"),
    path("admin/import/<uuid:key>/", preview.preview, name="import-preview"),
    path("admin/imports/<int:import_id>/undo/", views.undo, name="import-undo"),
]
