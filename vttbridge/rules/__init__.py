"""The dying rules. No I/O and no clock: dice and the time are passed in."""
