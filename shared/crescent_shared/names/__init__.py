"""Names: how they are cleaned, compared and looked up."""
