-- This file turns a collection of format 2 into one of format 3, under the same rules as 2.sql.

-- Sales of anybody's kitties: those of the game's sale auction, and any that a file gave.
CREATE TABLE sale (
    at       INTEGER NOT NULL,
    kitty_id INTEGER NOT NULL CHECK (kitty_id BETWEEN 1 AND 4294967295),
    price    TEXT NOT NULL,
    block    INTEGER, -- NULL if a file gave it
    PRIMARY KEY (at, kitty_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX sale_from_chain ON sale (kitty_id, at) WHERE block IS NOT NULL;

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
