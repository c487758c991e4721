"""Looking after tables, for the command line and the owner's page alike."""
