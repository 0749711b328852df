"""The JSON API. It calls the same service functions as the pages."""
