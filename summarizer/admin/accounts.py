from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User

from summarizer.admin.base import ParentAdmin, QuickDeletion
from summarizer.models import Token

admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(QuickDeletion, UserAdmin):  # type: ignore[type-arg]
    """An account's private collections go with it."""

    add_fieldsets = (
        (
            None,
            {
                "fields": (
                    "username",
                    "email",
                    "usable_password",
                    "password1",
                    "password2",
                    "groups",
                )
            },
        ),
    )


@admin.register(Token)
class TokenAdmin(ParentAdmin):
    """Deleting one revokes it."""

    fields = list_display = ("name", "owner", "prefix", "created", "last_used")
    list_select_related = ("owner",)
    owner_lookup = "owner"
    search_fields = ("name", "owner__username", "prefix")
