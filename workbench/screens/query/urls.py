from django.urls import path

from workbench.screens.query import views

app_name = "query"
urlpatterns = [
    path("", views.try_a_query, name="try"),
    path("save/", views.save, name="save"),
    path("saved/<int:pk>/remove/", views.remove, name="remove"),
]
