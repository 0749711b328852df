"""Wikipedia articles to concept vectors, for Explicit Semantic Analysis (ESA)."""
