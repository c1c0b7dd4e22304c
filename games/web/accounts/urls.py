from django.urls import path

from games.web.accounts import look, password_reset, settings_pages, signing_in

urlpatterns = [
    path("signup", signing_in.SignUpView.as_view(), name="signup"),
    path("login", signing_in.LogInView.as_view(), name="login"),
    path("logout", signing_in.LogOutView.as_view(), name="logout"),
    path("reset", password_reset.AskView.as_view(), name="password_reset"),
    path("reset/sent", password_reset.SentView.as_view(), name="password_reset_done"),
    path(
        "reset/<uidb64>/<token>", password_reset.ChooseView.as_view(), name="password_reset_confirm"
    ),
    path("settings", settings_pages.overview, name="settings"),
    path("look", look.choose, name="choose_look"),
    path("password", settings_pages.password, name="change_password"),
    path("email", settings_pages.email, name="change_email"),
    path("tokens", settings_pages.tokens, name="tokens"),
    path("tokens/<int:number>/revoke", settings_pages.revoke_token, name="revoke_token"),
    path("program", settings_pages.program, name="declare_program"),
    path("data", settings_pages.download, name="download_data"),
    path("delete", settings_pages.delete, name="delete_account"),
]
