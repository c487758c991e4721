"""What a frame may hold. The decoder and the JSON Schema both read these annotations."""

from typing import Annotated

from vttbridge.rules.rulesets.ruleset import LONGEST_RULE_FILE, ROOM_FOR_OPTIONS
from vttbridge.strict import Between

MAX_FRAME_BYTES = 8 * 1024 * 1024
MAX_CREATURES = 20_000
MOST_SELECTED = 1_000
LONGEST_NAME = 256
INT32_MAX = 2**31 - 1


Whole = Annotated[int, Between(-INT32_MAX - 1, INT32_MAX)]
Count = Annotated[int, Between(0, INT32_MAX)]
D20 = Annotated[int, Between(1, 20)]
Id = Annotated[str, Between(1, 256)]
Name = Annotated[str, Between(0, LONGEST_NAME)]
Text = Annotated[str, Between(0, 2_000)]
RuleFile = Annotated[str, Between(0, LONGEST_RULE_FILE + ROOM_FOR_OPTIONS)]
FileName = Annotated[str, Between(0, 255)]
Numbers = Annotated[dict[Name, Whole], Between(0, 256)]
Items = Annotated[dict[Id, Name], Between(0, 16)]
Names = Annotated[tuple[Name, ...], Between(0, 256)]
