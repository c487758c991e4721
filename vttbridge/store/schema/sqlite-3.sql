-- From store format 2 to 3, which packs a table's values by name. See `tables/journal/formats.py`.

-- Format 2's index has no list of the changes of rules. It is built again in the background.
DELETE FROM mentions;

UPDATE tables SET indexed_before = 0;

-- A node of format 2 that was only asleep loses its leases, and cannot enrol again.
DELETE FROM nodes;

ALTER TABLE nodes DROP format;

ALTER TABLE nodes ADD format INTEGER CHECK (format >= 3);

-- `revocations.py` and `contract.py` say what these are for.
CREATE TABLE revoked (mark TEXT PRIMARY KEY) WITHOUT ROWID;

ALTER TABLE tables ADD former_world BLOB;

ALTER TABLE tables ADD unpaired INTEGER NOT NULL DEFAULT 0;

ALTER TABLE store ADD address TEXT;
