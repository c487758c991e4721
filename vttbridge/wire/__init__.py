"""The frames of the protocol, and their two encodings."""
