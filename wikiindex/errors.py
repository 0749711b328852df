class WikiIndexError(Exception):
    """A dump or an index that cannot be used. The message names the cause."""
