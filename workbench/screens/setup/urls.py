from django.urls import path

from workbench.screens.setup import views

app_name = "setup"
urlpatterns = [
    path("", views.new_pack, name="new_pack"),
    path("packs/<slug:slug>/", views.pack, name="pack"),
    path("packs/<slug:slug>/domains/", views.set_domain, name="set_domain"),
    path("domains/<int:domain_id>/categories/", views.set_category, name="set_category"),
    path("categories/<int:category_id>/remove/", views.remove_category, name="remove_category"),
]
