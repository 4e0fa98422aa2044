-- A cattery collection.
--
-- The views (plural names) are for you, and keep their columns and meaning from
-- one release to the next. The tables (singular names) are for the program, and
-- may change with the format version. Any SQLite from 3.38 on reads both.
--
-- PRAGMA application_id is 0x43415454 ("CATT"), and PRAGMA user_version is the
-- format version. In the tables a time is in Unix seconds, and an amount of wei
-- is decimal text, because it can be too large for an integer.

-- Every kitty on record, the user's or not.
CREATE TABLE kitty (
    id             INTEGER PRIMARY KEY CHECK (id BETWEEN 1 AND 4294967295),
    -- The contract's uint256, most significant byte first.
    genes          BLOB NOT NULL CHECK (length(genes) = 32),
    -- 0: somebody else's. 1: the user's. 2: once the user's.
    relation       INTEGER NOT NULL CHECK (relation BETWEEN 0 AND 2),

    -- Fixed at birth, and NULL if unknown. Parent 0 is none.
    generation     INTEGER CHECK (generation BETWEEN 0 AND 65535),
    matron_id      INTEGER,
    sire_id        INTEGER,
    born_at        INTEGER,

    -- The holder, or the seller of a kitty at auction.
    owner          BLOB CHECK (length(owner) = 20),
    -- The block at which the next three were read. If it is NULL, they are a
    -- file's word, of unknown age, and each is NULL if unknown.
    block          INTEGER,
    cooldown_index INTEGER CHECK (cooldown_index BETWEEN 0 AND 13),
    next_action_at INTEGER, -- the block that ends its rest or pregnancy; 0 if never bred
    siring_with_id INTEGER, -- the sire if it is pregnant, or else 0

    -- What the user wrote. No sync changes these.
    name           TEXT,
    note           TEXT,
    tags           TEXT, -- sorted, with a space between them

    -- NULL unless it is at auction. The price moves in a line from start_price
    -- to end_price over duration seconds (a uint64), and then stays there.
    auction        TEXT CHECK (auction IN ('sale', 'sire')),
    start_price    TEXT,
    end_price      TEXT,
    started_at     INTEGER,
    duration       TEXT,

    -- 1 if the chain gave its genes and state, so that no file may change them.
    verified       INTEGER NOT NULL,
    -- 1 if a sync decided its relation, so that no file may change that.
    synced         INTEGER NOT NULL,
    -- 1 if only the market told of it. Its record then goes when its auction
    -- does, unless the user has written about it.
    transient      INTEGER NOT NULL,

    -- The state that a file gave without a block. Only where block is NULL.
    -- Testing for NULL first saves SQLite from building the list for every row.
    reported_state TEXT CHECK (reported_state IS NULL
        OR reported_state IN ('ready', 'resting', 'pregnant', 'for-sale', 'for-sire')),

    -- A file's word that it is a special edition or a shiny fancy, which genes
    -- cannot tell, and which one. No sync changes these.
    edition        TEXT CHECK (edition IS NULL OR edition IN ('special', 'shiny')),
    edition_name   TEXT,

    -- The user's word for what was paid for it and what was received: a JSON array
    -- of two, each null or {"wei": ..., "at": ...}. No sync changes it.
    deals          TEXT
) STRICT;

CREATE INDEX kitty_by_relation ON kitty (relation);
CREATE INDEX kitty_by_wallet ON kitty (owner) WHERE relation = 1 AND synced;
CREATE INDEX kitty_by_matron ON kitty (matron_id) WHERE matron_id > 0;
CREATE INDEX kitty_by_sire ON kitty (sire_id) WHERE sire_id > 0;
CREATE INDEX kitty_by_tags ON kitty (tags) WHERE tags IS NOT NULL;
CREATE INDEX kitty_with_edition ON kitty (id) WHERE edition IS NOT NULL;
CREATE INDEX kitty_with_deals ON kitty (id) WHERE deals IS NOT NULL;

-- The wallets whose kitties are the user's. Every sync reads all of them.
CREATE TABLE wallet (
    address BLOB PRIMARY KEY CHECK (length(address) = 20),
    name    TEXT, -- the ENS name that it was added by
    nonce   INTEGER NOT NULL
) STRICT;

-- The game as it stood at the last sync of the wallets, and of the market.
CREATE TABLE sync (
    subject           TEXT PRIMARY KEY CHECK (subject IN ('wallets', 'market')),
    at                INTEGER NOT NULL,
    block             INTEGER NOT NULL,
    block_hash        BLOB NOT NULL CHECK (length(block_hash) = 32),
    block_time        INTEGER NOT NULL,
    supply            INTEGER NOT NULL, -- the highest id
    fee               TEXT NOT NULL,    -- autoBirthFee
    seconds_per_block INTEGER NOT NULL,
    paused            INTEGER NOT NULL,
    handover          BLOB              -- what the chain's reader needs to go on from here
) STRICT;

-- What syncs and imports changed, in order.
CREATE TABLE event (
    id       INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    block    INTEGER, -- of the sync that noticed it
    kind     TEXT NOT NULL,
    kitty_id INTEGER, -- NULL if it stands for many kitties
    kitties  INTEGER NOT NULL,
    detail   TEXT,    -- a gene's code, or a recipe such as 'fancy:ducat'
    -- What happened on the chain, and its row in book_entry. NULL if the books do not have it.
    action   TEXT,
    entry_id INTEGER
) STRICT;

CREATE INDEX event_by_kitty ON event (kitty_id);

-- The books: each wallet's part in each action of the game. An amount is NULL if it is unknown.
CREATE TABLE book_entry (
    id             INTEGER PRIMARY KEY,
    at             INTEGER NOT NULL, -- of its block
    block          INTEGER NOT NULL,
    -- An entry that stands in for missing logs has no transaction. It happened
    -- somewhere in the blocks from uncovered_from to block.
    uncovered_from INTEGER,
    tx             BLOB CHECK (length(tx) = 32),
    log_index      INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    wallet         BLOB NOT NULL CHECK (length(wallet) = 20),
    other          BLOB CHECK (length(other) = 20), -- who was on the other side
    kitty_id       INTEGER,
    matron_id      INTEGER,
    sire_id        INTEGER,
    auction        TEXT CHECK (auction IN ('sale', 'sire')), -- of a list or a cancel
    received       INTEGER NOT NULL, -- 1 if the kitty of a birth or a transfer came to the wallet
    sent           INTEGER NOT NULL, -- 1 if this entry has the gas of a transaction that the wallet sent
    price          TEXT,
    fee            TEXT,             -- the breeding fee in force
    gross          TEXT,             -- all that the wallet paid or earned, before the cut and gas
    cut            TEXT,
    gas            TEXT,
    net            TEXT,             -- signed; it follows from the others, but SQL cannot add such numbers
    UNIQUE (tx, log_index, wallet, kind)
) STRICT;

CREATE INDEX book_entry_by_block ON book_entry (block);

-- The kitties of the books, numbered as they first came into them. A tax tool knows a kitty
-- by this number, which therefore never changes.
CREATE TABLE book_kitty (
    number   INTEGER PRIMARY KEY,
    kitty_id INTEGER NOT NULL UNIQUE
) STRICT;

-- Which blocks the books cover. A wallet's periods follow each other without a break.
CREATE TABLE book_period (
    id          INTEGER PRIMARY KEY,
    after_block INTEGER NOT NULL,
    last_block  INTEGER NOT NULL,
    after_at    INTEGER NOT NULL,
    last_at     INTEGER NOT NULL,
    -- What no node has served of it. 0: nothing. 1: old state. 2: receipts. 3: logs.
    lacks       INTEGER NOT NULL CHECK (lacks BETWEEN 0 AND 3),
    wallets     TEXT NOT NULL, -- a JSON array of addresses
    sent        TEXT NOT NULL, -- a JSON object: how many transactions each sent, where that is known
    counts      BLOB NOT NULL, -- what the chain's reader checks the period's logs against
    unchecked   INTEGER NOT NULL DEFAULT 0 -- 1 if nothing has confirmed that its logs are all there
) STRICT;

CREATE INDEX book_period_by_end ON book_period (last_block);
CREATE INDEX book_period_with_gap ON book_period (last_block) WHERE lacks OR unchecked;

-- Sales of anybody's kitties: those of the game's sale auction, and any that a file gave.
CREATE TABLE sale (
    at       INTEGER NOT NULL,
    kitty_id INTEGER NOT NULL CHECK (kitty_id BETWEEN 1 AND 4294967295),
    price    TEXT NOT NULL,
    block    INTEGER, -- NULL if a file gave it
    PRIMARY KEY (at, kitty_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX sale_from_chain ON sale (kitty_id, at) WHERE block IS NOT NULL;

-- The runs of blocks whose sales have all been read from the chain. No two of them touch.
CREATE TABLE sale_span (
    after_block INTEGER PRIMARY KEY,
    last_block  INTEGER NOT NULL,
    after_at    INTEGER NOT NULL,
    last_at     INTEGER NOT NULL
) STRICT;

-- The goals that the user has saved.
CREATE TABLE chase (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    settings      TEXT NOT NULL,    -- a JSON object: the target and the limits, as typed
    saved_at      INTEGER NOT NULL,
    start_block   INTEGER NOT NULL, -- of the last sync before that, or 0
    highest_id    INTEGER NOT NULL, -- any kitty above it is newer than the chase
    had           TEXT NOT NULL,    -- a JSON list of the kitties that met the target already
    reached_block INTEGER,          -- of the sync at which it was found to be reached
    advice        BLOB              -- what it last advised; clearing it costs only time
) STRICT;

-- Every pair that a chase has advised, by which a breeding is put down to its chase.
-- The rows outlive their chase, so that its breedings are not put down to another.
CREATE TABLE advised_pair (
    chase_id  INTEGER NOT NULL,
    block     INTEGER NOT NULL, -- of the sync that the advice rested on
    matron_id INTEGER NOT NULL,
    sire_id   INTEGER NOT NULL,
    UNIQUE (block, matron_id, sire_id)
) STRICT;

-- The chain that the verified facts came from. A node of another chain is refused.
CREATE TABLE chain (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    identity TEXT NOT NULL -- its chain id; for a development chain also ':' and the hash of block 0
) STRICT;

-- How far the unfinished sweeps of the chain have come. It is no part of the
-- collection, and deleting it costs only time.
CREATE TABLE checkpoint (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    progress BLOB NOT NULL
) STRICT;

-- Each request that the page has made of a wallet. The row is written first, so that a
-- reload or a second tab finds it and does not ask the wallet again.
CREATE TABLE payment (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    summary TEXT NOT NULL, -- what the user was told that it does, a sentence to a line
    signer  BLOB NOT NULL CHECK (length(signer) = 20), -- the wallet that calls, or the key of a Dapper wallet
    batch   TEXT,          -- the wallet's id for it, if it went as an atomic batch
    state   TEXT NOT NULL, -- 'unasked', 'open', 'refused', 'dropped', 'dismissed', 'succeeded', 'reverted' or 'replaced'
    trace   TEXT NOT NULL, -- what the chain's reader needs to go on following it
    tx      BLOB CHECK (length(tx) = 32) -- the transaction that carries it, once that is known
) STRICT;

-- The calls to the game in each payment, in order. A batch or a Dapper wallet makes several in one transaction.
CREATE TABLE payment_call (
    payment_id INTEGER NOT NULL REFERENCES payment (id),
    position   INTEGER NOT NULL,
    kitty_id   INTEGER NOT NULL, -- the matron, in a breeding
    sire_id    INTEGER,
    function   TEXT NOT NULL,
    wallet     BLOB NOT NULL CHECK (length(wallet) = 20),
    contract   BLOB NOT NULL CHECK (length(contract) = 20),
    data       BLOB NOT NULL,
    value      TEXT, -- in wei; NULL if it was sent before format 3
    PRIMARY KEY (payment_id, position)
) STRICT, WITHOUT ROWID;

-- All 384 genes, under the names that the user's catalog gives them.
CREATE TABLE gene (
    trait INTEGER NOT NULL, -- 0 (fur) to 11 (purrstige)
    value INTEGER NOT NULL, -- 0 to 31
    code  TEXT NOT NULL,
    name  TEXT,
    tier  TEXT NOT NULL,
    PRIMARY KEY (trait, value)
) STRICT, WITHOUT ROWID;

-- Where the 48 genes lie in a genome: the five bits of each are within the hex
-- digit at place digit (counting from 1 at the left) and the one after it.
CREATE TABLE locus (
    trait INTEGER NOT NULL,
    slot  TEXT NOT NULL,
    digit INTEGER NOT NULL,
    shift INTEGER NOT NULL,
    PRIMARY KEY (trait, digit DESC)
) STRICT, WITHOUT ROWID;

WITH RECURSIVE position (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM position WHERE n < 47)
INSERT INTO locus
SELECT n / 4, iif(n % 4 = 0, 'P', 'H' || (n % 4)), 63 - n * 5 / 4, n * 5 % 4 FROM position;

-- Every kitty on record. What is unknown is NULL, and times are in UTC.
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
    tags,
    edition,
    edition_name,
    -- Kai has a letter for each gene n, from 47 down to 0, in groups of four.
    (WITH RECURSIVE position (n) AS (SELECT 47 UNION ALL SELECT n - 1 FROM position WHERE n > 0)
     SELECT ltrim(group_concat(iif(n % 4 = 3, ' ', '') || substr('123456789abcdefghijkmnopqrstuvwx', 1 + (
                ((instr('123456789ABCDEF', substr(hex(genes), 63 - n * 5 / 4, 1)) * 16
                + instr('123456789ABCDEF', substr(hex(genes), 64 - n * 5 / 4, 1))) >> (n * 5 % 4)) & 31), 1), ''))
     FROM position) AS kai,
    deals ->> '$[0].wei' AS paid_wei,
    datetime(deals ->> '$[0].at', 'unixepoch') AS paid_on,
    deals ->> '$[1].wei' AS received_wei,
    datetime(deals ->> '$[1].at', 'unixepoch') AS received_on
FROM kitty;

-- The user's own kitties.
CREATE VIEW kitties AS
SELECT * FROM all_kitties WHERE relation = 'own';

-- One row for each kitty on record, trait and slot.
CREATE VIEW all_genes AS
SELECT
    kitty.id AS kitty_id,
    substr(gene.code, 1, 2) AS trait, -- 'FU' to 'PU'
    locus.slot,                       -- 'P' shows; 'H1', 'H2' and 'H3' are hidden
    gene.value,
    gene.code,                        -- such as 'FU14'
    gene.name,                        -- NULL if it has only a code
    gene.tier,                        -- 'base', or 'm1' to 'm5'
    CASE kitty.relation WHEN 1 THEN 'own' WHEN 2 THEN 'gone' ELSE 'other' END AS relation
FROM kitty, locus, gene
WHERE gene.trait = locus.trait
  AND gene.value = ((instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit, 1)) * 16
                   + instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit + 1, 1))) >> locus.shift) & 31;

-- One row for each of the user's own kitties, trait and slot.
CREATE VIEW genes AS
SELECT kitty_id, trait, slot, value, code, name, tier FROM all_genes WHERE relation = 'own';

-- One row for each tag on each kitty on record.
CREATE VIEW tags AS
SELECT kitty.id AS kitty_id, word.value AS tag
FROM kitty, json_each('["' || replace(kitty.tags, ' ', '","') || '"]') AS word
WHERE kitty.tags IS NOT NULL;

-- The auctions that the chain showed, the user's own included.
CREATE VIEW auctions AS
SELECT
    id AS kitty_id,
    auction AS kind, -- 'sale' or 'sire'
    '0x' || lower(hex(owner)) AS seller,
    start_price AS start_price_wei,
    end_price AS end_price_wei,
    datetime(started_at, 'unixepoch') AS started_at,
    CAST(duration AS NUMERIC) AS duration,
    -- Rounded, for sums and sorting. As in the commands, the time is that of the
    -- last sync's block, run on by the time that has passed since.
    (SELECT (start_price * (1 - part) + end_price * part) / 1e18
     FROM (SELECT coalesce(min(1.0, max(0.0, now - started_at) / CAST(duration AS REAL)), 1.0) AS part
           FROM (SELECT unixepoch() + coalesce(max(block_time - at), 0) AS now FROM sync WHERE subject = 'wallets'))
    ) AS current_price_eth
FROM kitty
WHERE auction IS NOT NULL AND verified;

-- Every sale on record. The price is what the buyer paid, before the auction's cut.
CREATE VIEW sales AS
SELECT
    kitty_id,
    datetime(at, 'unixepoch') AS at,
    price AS price_wei,
    CAST(price AS REAL) / 1e18 AS price_eth, -- rounded, for sums and sorting
    iif(block IS NULL, 'file', 'chain') AS source,
    block
FROM sale;

CREATE VIEW wallets AS
SELECT '0x' || lower(hex(address)) AS address, name FROM wallet;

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

-- The books of the wallets that a sync reads.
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
