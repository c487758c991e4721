"""Features as data: the words they are written in, the catalogue, and who holds which."""
