"""The admin site: uploads, the corpus and its analysis, and jobs with their summaries."""

from django.contrib import admin

from summarizer.admin import accounts, analysis, concepts, corpus, jobs, uploads

__all__ = ["accounts", "analysis", "concepts", "corpus", "jobs", "uploads"]

admin.site.site_header = admin.site.site_title = "qfsum"
admin.site.index_title = "Summaries from your documents"
admin.site.index_template = "admin/summarizer/index.html"
