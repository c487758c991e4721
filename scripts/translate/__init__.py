"""The translator's command: `python -m scripts.translate [LANGUAGE]`."""
