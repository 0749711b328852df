"""The two papers' experiments on DUC 2006, and the page that reports them."""
