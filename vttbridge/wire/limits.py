"""What a frame may hold. The decoder and the JSON Schema both read these annotations."""

from typing import Annotated

from attrs import frozen

MAX_FRAME_BYTES = 8 * 1024 * 1024
MAX_CREATURES = 20_000
INT32_MAX = 2**31 - 1


@frozen
class Between:
    """Inclusive bounds on a number's value, or on the length of a string or a list."""

    low: int
    high: int


Whole = Annotated[int, Between(-INT32_MAX - 1, INT32_MAX)]
Count = Annotated[int, Between(0, INT32_MAX)]
D20 = Annotated[int, Between(1, 20)]
Id = Annotated[str, Between(1, 256)]
Name = Annotated[str, Between(0, 256)]
Text = Annotated[str, Between(0, 2_000)]
Names = Annotated[tuple[Name, ...], Between(0, 256)]
