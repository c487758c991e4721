"""The words for what reading tables through has found."""

from collections.abc import Sized

from vttbridge.admin.copying import Finding

ENTRIES_NAMED = 10


def describe(finding: Finding, if_failed: str, if_incomplete: str) -> str:
    if finding.failure:
        return f"{finding.table}: {finding.failure} {if_failed}"
    return f"{finding.table}: {damaged_entries(finding.lost_entries)} {if_incomplete}"


def damaged_entries(seqs: tuple[int, ...]) -> str:
    if len(seqs) == 1:
        return f"Entry {seqs[0]} of its history is damaged."
    more = f" and {len(seqs) - ENTRIES_NAMED} more" if seqs[ENTRIES_NAMED:] else ""
    return f"Entries {', '.join(map(str, seqs[:ENTRIES_NAMED]))}{more} of its history are damaged."


def as_fields(findings: list[Finding]) -> list[dict[str, object]]:
    return [
        {"table": each.table, "entries": each.lost_entries, "failure": each.failure}
        for each in findings
    ]


def count(tables: Sized) -> str:
    return "1 table" if len(tables) == 1 else f"{len(tables)} tables"
