"""What is wrong with a new password."""

from django.contrib.auth.password_validation import UserAttributeSimilarityValidator
from django.utils.translation import gettext


class UnlikeTheAccount(UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        # Django's own names the model's field, which is in English.
        return gettext("The password is too similar to the username or email address.")
