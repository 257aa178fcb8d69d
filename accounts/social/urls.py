from django.urls import path

from accounts.social import views

urlpatterns = [
    path("users/", views.people, name="people"),
    path("users/<str:username>/relation/", views.change_relation, name="change_relation"),
    path("accounts/privacy/", views.change_privacy, name="change_privacy"),
]
