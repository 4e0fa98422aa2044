-- This file turns a collection of format 1 into one of format 2, in one transaction.
--
-- Afterwards the file must have exactly the schema that schema.sql creates, comments and spacing aside. So a column
-- that is added here comes last in its table there, and a view that changes is dropped and created again.

-- A file's word for a kitty's state.
ALTER TABLE kitty ADD COLUMN
    reported_state TEXT CHECK (reported_state IS NULL
        OR reported_state IN ('ready', 'resting', 'pregnant', 'for-sale', 'for-sire'));

UPDATE kitty SET generation = 0 WHERE generation IS NULL AND matron_id = 0 AND sire_id = 0;

DROP VIEW all_kitties;
CREATE VIEW all_kitties AS
SELECT
    id,
    name,
    generation,
    matron_id,
    sire_id,
    datetime(born_at, 'unixepoch') AS born_at,
    '0x' || lower(hex(genes)) AS genes,
    CASE relation WHEN 1 THEN 'own' WHEN 2 THEN 'gone' ELSE 'other' END AS relation,
    CASE
        WHEN relation = 2 THEN 'gone'
        WHEN auction IS NOT NULL THEN 'for-' || auction
        WHEN block IS NULL THEN coalesce(reported_state, 'unknown')
        WHEN siring_with_id > 0 THEN 'pregnant'
        WHEN next_action_at > block THEN 'resting'
        ELSE 'ready'
    END AS state,
    nullif('0x' || lower(hex(owner)), '0x') AS owner,
    block,
    cooldown_index,
    next_action_at,
    nullif(siring_with_id, 0) AS siring_with_id,
    note,
    tags
FROM kitty;

-- Chases.
CREATE TABLE chase (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    settings      TEXT NOT NULL,
    saved_at      INTEGER NOT NULL,
    start_block   INTEGER NOT NULL,
    highest_id    INTEGER NOT NULL,
    had           TEXT NOT NULL,
    reached_block INTEGER,
    advice        BLOB
) STRICT;
CREATE TABLE advised_pair (
    chase_id  INTEGER NOT NULL,
    block     INTEGER NOT NULL,
    matron_id INTEGER NOT NULL,
    sire_id   INTEGER NOT NULL,
    UNIQUE (block, matron_id, sire_id)
) STRICT;

-- The chain that the verified facts came from. A node of another chain is refused.
CREATE TABLE chain (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    identity TEXT NOT NULL -- its chain id; for a development chain also ':' and the hash of block 0
) STRICT;
