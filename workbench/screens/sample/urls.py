from django.urls import path

from workbench.screens.sample import views

app_name = "sample"
urlpatterns = [path("next-edition/", views.add_next_edition, name="next_edition")]
