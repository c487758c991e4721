"""The commands that stand in for a tabletop: its sheets, its turns and its clock."""
