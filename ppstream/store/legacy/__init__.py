"""All that is known of store formats 1 and 2. docs/store-format.md says how they differ.

An old store is only ever read, through a snapshot that looks like one of today's format. The
migration is a rebuild from that.
"""
