"""Accounts come by invitation and tokens by command, so the stock admins for them would only be ways round that."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin  # noqa: F401  (importing registers them)
from django.contrib.auth.models import Group, User
from rest_framework.authtoken.admin import TokenAdmin  # noqa: F401
from rest_framework.authtoken.models import TokenProxy

admin.site.unregister([User, Group, TokenProxy])
