-- From store format 2 to 3, which packs a table's values by name. See `tables/journal/formats.py`.

-- Format 2's index has no list of the changes of rules. It is built again in the background.
DELETE FROM mentions;

UPDATE tables SET indexed_before = 0;

-- A node of format 2 that was only asleep loses its leases, and cannot enrol again.
DELETE FROM nodes;
ALTER TABLE nodes ADD CHECK (format >= 3);

-- `revocations.py`, `postgres_shelf.py` and `contract.py` say what these are for.
CREATE TABLE revoked (mark text PRIMARY KEY);

CREATE TABLE shelf (
    file text,
    part int,
    table_name bytea NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (file, part)
);

ALTER TABLE tables ADD former_world bytea, ADD unpaired boolean NOT NULL DEFAULT FALSE;
ALTER TABLE store ADD address text;

UPDATE store SET format = 3;
