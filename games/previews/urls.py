from django.urls import path

from games.previews import views

urlpatterns = [path("previews/<str:token>.png", views.picture, name="preview_picture")]
