"""Where tables are kept: one small contract, and the databases behind it."""
