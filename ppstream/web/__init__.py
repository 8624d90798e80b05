"""A read-only JSON API over `Store`, and the page that shows it. Needs the extra `serve`."""
