"""The commands that people type after `/dying`, and that the buttons on cards send."""
