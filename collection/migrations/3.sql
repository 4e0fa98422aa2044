-- This file turns a collection of format 2 into one of format 3, under the same rules as 2.sql.

ALTER TABLE sync RENAME COLUMN tally TO handover;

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

-- A file's word for a kitty's edition; kai, and a listing's price now.
ALTER TABLE kitty ADD COLUMN edition TEXT CHECK (edition IS NULL OR edition IN ('special', 'shiny'));
ALTER TABLE kitty ADD COLUMN edition_name TEXT;
CREATE INDEX kitty_with_edition ON kitty (id) WHERE edition IS NOT NULL;

-- The user's word for a kitty's prices.
ALTER TABLE kitty ADD COLUMN deals TEXT;
CREATE INDEX kitty_with_deals ON kitty (id) WHERE deals IS NOT NULL;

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
    tags,
    edition,
    edition_name,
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

DROP VIEW auctions;
CREATE VIEW auctions AS
SELECT
    id AS kitty_id,
    auction AS kind,
    '0x' || lower(hex(owner)) AS seller,
    start_price AS start_price_wei,
    end_price AS end_price_wei,
    datetime(started_at, 'unixepoch') AS started_at,
    CAST(duration AS NUMERIC) AS duration,
    (SELECT (start_price * (1 - part) + end_price * part) / 1e18
     FROM (SELECT coalesce(min(1.0, max(0.0, now - started_at) / CAST(duration AS REAL)), 1.0) AS part
           FROM (SELECT unixepoch() + coalesce(max(block_time - at), 0) AS now FROM sync WHERE subject = 'wallets'))
    ) AS current_price_eth
FROM kitty
WHERE auction IS NOT NULL AND verified;

-- A payment may now hold several calls, and keeps their values.
ALTER TABLE payment RENAME TO old_payment;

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

INSERT INTO payment
SELECT id, at, summary, wallet, batch, state, trace,
    iif(state = 'replaced', NULL, nullif(unhex(substr(trace ->> 'hash', 3)), zeroblob(32)))
FROM old_payment;

INSERT INTO payment_call SELECT id, 0, kitty_id, sire_id, function, wallet, contract, data, NULL FROM old_payment;

DROP TABLE old_payment;

-- The payments now tell the books which transactions the page sent.
DROP TABLE sent_transaction;

-- A period no longer keeps every listing, and one from before the first sync was never checked against any counts.
ALTER TABLE book_period ADD COLUMN unchecked INTEGER NOT NULL DEFAULT 0;
CREATE INDEX book_period_by_end ON book_period (last_block);
CREATE INDEX book_period_with_gap ON book_period (last_block) WHERE lacks OR unchecked;

UPDATE book_period SET
    unchecked = lacks < 3 AND CAST(counts AS TEXT) ->> 'Uncounted',
    counts = CAST(json_remove(CAST(counts AS TEXT), '$.Start.Listed', '$.End.Listed', '$.Start.Core', '$.End.Core') AS BLOB);

-- Format 2 has amounts that were not read, but inferred from KittyCore's balance or assumed: what a birth earned, what a
-- breeding paid through a wallet with code, and that no ether moved with a transfer which may have been a sale. They
-- become unknown, and their periods lack transactions, so that the next sync reads them.
WITH with_code AS MATERIALIZED (
    SELECT DISTINCT unhex(substr(key, 3)) FROM book_period, json_each(CAST(counts AS TEXT), '$.End.Wallets')
    WHERE value ->> 'HasCode'
)
UPDATE book_entry SET gross = NULL, net = NULL, fee = NULL WHERE CASE
    WHEN kind = 'birth' THEN sent OR gross <> '0' OR wallet IN with_code
    WHEN kind IN ('breed', 'hire') THEN NOT sent OR wallet IN with_code
    WHEN kind = 'transfer' THEN (received OR NOT sent) AND other IS NOT NULL AND other NOT IN (SELECT address FROM wallet)
END;

UPDATE book_period SET lacks = 2 WHERE lacks < 2 AND EXISTS (
    SELECT 1 FROM book_entry
    WHERE block > after_block AND block <= last_block AND gross IS NULL AND instr(lower(wallets), lower(hex(wallet)))
);

-- The kitties of the books, numbered as they first came into them. A tax tool knows a kitty
-- by this number, which therefore never changes.
CREATE TABLE book_kitty (
    number   INTEGER PRIMARY KEY,
    kitty_id INTEGER NOT NULL UNIQUE
) STRICT;

INSERT OR IGNORE INTO book_kitty (kitty_id)
SELECT kitty_id FROM book_entry WHERE received OR kind IN ('buy', 'sell') ORDER BY block, log_index;
