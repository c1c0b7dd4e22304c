"""Django's own messages that players meet, marked so that the site's catalogues can reword them.

Django's Spanish says "usted", and its French "courriel". The site's catalogues are looked in first.
"""

from django.utils.translation import gettext_noop

REWORDED = (
    gettext_noop("Email"),
    gettext_noop("Enter a valid email address."),
    gettext_noop("Enter a valid date/time."),
    gettext_noop("Select a valid choice. %(value)s is not one of the available choices."),
)
