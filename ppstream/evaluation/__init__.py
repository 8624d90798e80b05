"""From files of labelled cases to scores."""
