from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tables.web.throttle import Throttle, caller

_WRONG_PASSWORDS = Throttle("password", failures=8, seconds=300)


class LoginForm(AdminAuthenticationForm):
    """Counts wrong passwords by name and address together, so that one guesser can't lock out a whole hall."""

    def clean(self) -> dict[str, Any]:
        assert self.request
        who = f"{caller(self.request)} {self.cleaned_data.get('username')}"
        if _WRONG_PASSWORDS.is_blocked(who):
            raise ValidationError(_("Too many wrong passwords for this name. Try again in five minutes."))
        try:
            return super().clean()
        except ValidationError:
            _WRONG_PASSWORDS.fail(who)
            raise ValidationError(_("That name and password don't match. Capitals matter in both.")) from None
