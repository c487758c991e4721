"""A table's rules as data: presets, options, rule files, and the players' handout."""
