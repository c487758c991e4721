"""The commands that look after tables and their store."""
