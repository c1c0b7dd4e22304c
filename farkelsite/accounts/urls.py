from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from farkelsite.accounts.forms import LogInForm
from farkelsite.accounts.views import SignUpView

urlpatterns = [
    path("signup", SignUpView.as_view(), name="signup"),
    path(
        "login",
        LoginView.as_view(form_class=LogInForm, template_name="accounts/login.html"),
        name="login",
    ),
    path("logout", LogoutView.as_view(), name="logout"),
]
