from django.urls import path

from games.web.code_guard import guard_code
from games.web.notifications import mail_links, settings_page, worker

urlpatterns = [
    path("notifications", settings_page.overview, name="notifications"),
    path("notifications/devices/<int:number>/remove", settings_page.remove, name="remove_device"),
    path("notifications/mail", settings_page.choose_mail, name="choose_mail"),
    path("notifications/confirm/<token>", mail_links.confirm, name="confirm_mail"),
    path("notifications/stop/<token>", mail_links.stop, name="stop_mail"),
    path("notifications/turn/<code>", guard_code(mail_links.turn), name="mailed_turn"),
    path("notifications/waiting", worker.waiting),
    path("service-worker.js", worker.script),
]
