"""One game: order, prompts, timers, commands, undo, cards, and who may see what."""
