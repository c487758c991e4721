"""`vttbridge demo`: a fight to watch, and a practice table to play at."""
