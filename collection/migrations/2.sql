-- This file turns a collection of format 1 into one of format 2, in one transaction.
--
-- Afterwards the file must have exactly the schema that schema.sql creates, comments and spacing aside. So a column
-- that is added here comes last in its table there, and a view that changes is dropped and created again.

-- A file's word for a kitty's state.
ALTER TABLE kitty ADD COLUMN
    reported_state TEXT CHECK (reported_state IS NULL
        OR reported_state IN ('ready', 'resting', 'pregnant', 'for-sale', 'for-sire'));

UPDATE kitty SET generation = 0 WHERE generation IS NULL AND matron_id = 0 AND sire_id = 0;

CREATE INDEX kitty_by_wallet ON kitty (owner) WHERE relation = 1 AND synced;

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

-- The books, and the history's ties to them.
ALTER TABLE event ADD COLUMN action TEXT;
ALTER TABLE event ADD COLUMN entry_id INTEGER;

CREATE TABLE book_entry (
    id             INTEGER PRIMARY KEY,
    at             INTEGER NOT NULL,
    block          INTEGER NOT NULL,
    uncovered_from INTEGER,
    tx             BLOB CHECK (length(tx) = 32),
    log_index      INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    wallet         BLOB NOT NULL CHECK (length(wallet) = 20),
    other          BLOB CHECK (length(other) = 20),
    kitty_id       INTEGER,
    matron_id      INTEGER,
    sire_id        INTEGER,
    auction        TEXT CHECK (auction IN ('sale', 'sire')),
    received       INTEGER NOT NULL,
    sent           INTEGER NOT NULL,
    price          TEXT,
    fee            TEXT,
    gross          TEXT,
    cut            TEXT,
    gas            TEXT,
    net            TEXT,
    UNIQUE (tx, log_index, wallet, kind)
) STRICT;

CREATE INDEX book_entry_by_block ON book_entry (block);

CREATE TABLE book_period (
    id          INTEGER PRIMARY KEY,
    after_block INTEGER NOT NULL,
    last_block  INTEGER NOT NULL,
    after_at    INTEGER NOT NULL,
    last_at     INTEGER NOT NULL,
    lacks       INTEGER NOT NULL CHECK (lacks BETWEEN 0 AND 3),
    wallets     TEXT NOT NULL,
    sent        TEXT NOT NULL,
    counts      BLOB NOT NULL
) STRICT;

CREATE TABLE sent_transaction (
    tx BLOB PRIMARY KEY CHECK (length(tx) = 32),
    at INTEGER NOT NULL
) STRICT;

DROP VIEW events;
CREATE VIEW events AS
SELECT
    event.id,
    datetime(event.at, 'unixepoch') AS at,
    event.block,
    event.kind,
    event.kitty_id,
    kitties,
    detail,
    action,
    datetime(book_entry.at, 'unixepoch') AS happened_at,
    book_entry.block AS happened_block,
    nullif('0x' || lower(hex(tx)), '0x') AS tx,
    price AS price_wei
FROM event LEFT JOIN book_entry ON book_entry.id = entry_id;

CREATE VIEW ledger AS
SELECT
    datetime(at, 'unixepoch') AS at,
    block,
    nullif('0x' || lower(hex(tx)), '0x') AS tx,
    kind,
    kitty_id,
    '0x' || lower(hex(wallet)) AS wallet,
    gross AS gross_wei,
    cut AS cut_wei,
    gas AS gas_wei,
    net AS net_wei,
    price AS price_wei,
    fee AS fee_wei,
    matron_id,
    sire_id,
    nullif('0x' || lower(hex(other)), '0x') AS other,
    uncovered_from
FROM book_entry
WHERE wallet IN (SELECT address FROM wallet);

-- Each call that the page has handed to a wallet. The row is written first, so that a
-- reload or a second tab finds it and does not ask the wallet again.
CREATE TABLE payment (
    id       INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    kitty_id INTEGER NOT NULL,
    sire_id  INTEGER,
    function TEXT NOT NULL,
    summary  TEXT NOT NULL,     -- what the user was told that it does
    wallet   BLOB NOT NULL CHECK (length(wallet) = 20),
    contract BLOB NOT NULL CHECK (length(contract) = 20),
    data     BLOB NOT NULL,
    batch    TEXT,              -- the wallet's id for it, if it went as an atomic batch
    state    TEXT NOT NULL,     -- 'open', 'refused', 'dismissed', 'succeeded', 'reverted' or 'replaced'
    trace    TEXT NOT NULL      -- what the chain's reader needs to go on following it
) STRICT;
