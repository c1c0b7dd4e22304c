from django.urls import path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [path("catalogue.js", JavaScriptCatalog.as_view(), name="script_catalogue")]
