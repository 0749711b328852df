from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet

from summarizer.admin.base import ParentAdmin, QuickDeletion
from summarizer.models import Token

admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(QuickDeletion, UserAdmin):  # type: ignore[type-arg]
    """An account's private collections and its jobs go with it."""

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
    """Deleting one revokes it, which a superuser may do to anyone's."""

    fields = list_display = ("name", "owner", "prefix", "created", "last_used")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username", "prefix")

    def get_queryset(self, request: Any) -> QuerySet[Token]:
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(owner=request.user)
