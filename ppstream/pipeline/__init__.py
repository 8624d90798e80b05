"""The stages that `ppstream.ingest` puts together."""
