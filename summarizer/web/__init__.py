"""Pages outside the admin site."""
