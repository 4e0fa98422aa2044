-- A cattery census: every kitty of the game, and what has been counted of them.
--
-- The views (plural names) are for you, and keep their columns and meaning from
-- one release to the next. The tables (singular names) are for the program, and
-- may change with the format version. Any SQLite from 3.38 on reads both.
--
-- PRAGMA application_id is 0x43415443 ("CATC"), and PRAGMA user_version is the
-- format version. In the tables a time is in Unix seconds. Two more views are in
-- genomes.sql.

-- What never changes about each kitty. Parent 0 is none.
CREATE TABLE kitty (
    id         INTEGER PRIMARY KEY,
    genes      BLOB NOT NULL, -- the contract's uint256, most significant byte first
    generation INTEGER NOT NULL,
    matron_id  INTEGER NOT NULL,
    sire_id    INTEGER NOT NULL,
    born_at    INTEGER NOT NULL
) STRICT;

-- How far the census has come. It has one row.
CREATE TABLE extent (
    kitties    INTEGER NOT NULL,
    highest_id INTEGER NOT NULL,
    read_to    INTEGER NOT NULL, -- a node gave every id up to this one; files gave any above it
    counted_to INTEGER NOT NULL, -- the tables below cover the ids up to this one
    revision   INTEGER NOT NULL, -- rises with each write, so that a count notices another writer
    -- The last reading from a node. All are 0 or '' if only files were read.
    chain      TEXT NOT NULL,
    block      INTEGER NOT NULL,
    block_time INTEGER NOT NULL,
    supply     INTEGER NOT NULL  -- the game's highest id at that block
) STRICT;

INSERT INTO extent VALUES (0, 0, 0, 0, 0, '', 0, 0, 0);

-- The tables from here on are worked out from the kitty table.

-- All 384 genes, and how many kitties have each.
CREATE TABLE gene (
    trait       INTEGER NOT NULL, -- 0 (fur) to 11 (purrstige)
    value       INTEGER NOT NULL, -- 0 to 31
    code        TEXT NOT NULL,
    name        TEXT,
    tier        TEXT NOT NULL,
    shown       INTEGER NOT NULL,
    carried     INTEGER NOT NULL,
    purebred    INTEGER NOT NULL,
    discoverers INTEGER NOT NULL,
    PRIMARY KEY (trait, value)
) STRICT, WITHOUT ROWID;

-- The first 500 kitties to show each cattribute without inheriting its jewel.
CREATE TABLE discovery (
    trait    INTEGER NOT NULL,
    value    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kitty_id INTEGER NOT NULL,
    PRIMARY KEY (trait, value, position)
) STRICT, WITHOUT ROWID;

-- The jewels of the 256 ids from 256 * batch on. Each id has 12 numbers of three
-- hex digits, one for each trait: its position for the cattribute that it shows,
-- or 0. A row for each jewel would be larger than all the rest of the file.
CREATE TABLE jewel (
    batch     INTEGER PRIMARY KEY,
    positions BLOB NOT NULL
) STRICT;

-- The children of the 256 ids from 256 * batch on. Each is a number of four
-- bytes, most significant first: 256 * the child's id + the parent's id % 256.
-- This takes a third of the space of indexes on matron_id and sire_id.
CREATE TABLE litter (
    batch    INTEGER PRIMARY KEY,
    children BLOB NOT NULL
) STRICT;

-- The recipes of the catalog, and how many kitties were awarded each.
CREATE TABLE recipe (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    key     TEXT NOT NULL,
    rule    TEXT NOT NULL, -- its genes, cap and dates; it is counted again if they change
    cap     INTEGER,
    born    INTEGER NOT NULL,
    last_id INTEGER NOT NULL
) STRICT;

CREATE TABLE award (
    kitty_id  INTEGER NOT NULL,
    recipe_id INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    PRIMARY KEY (kitty_id, recipe_id)
) STRICT, WITHOUT ROWID;

-- Where each trait's primary lies in a genome: its five bits are the lowest of
-- the hex digit at place digit (counting from 1 at the left) and the one after it.
CREATE TABLE primary_locus (
    trait INTEGER PRIMARY KEY,
    digit INTEGER NOT NULL
) STRICT;

WITH RECURSIVE trait (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM trait WHERE n < 11)
INSERT INTO primary_locus SELECT n, 63 - 5 * n FROM trait;

-- One row: how complete the census is, and how old. Times are in UTC.
CREATE VIEW game_census AS
SELECT
    kitties,
    max(highest_id, supply) AS highest_id,
    max(highest_id, supply) - kitties AS missing,
    iif(chain = '', NULL, block) AS block, -- NULL if only files were read
    iif(chain = '', NULL, datetime(block_time, 'unixepoch')) AS block_time
FROM extent;

-- One row for each kitty and trait: the gene that it shows.
CREATE VIEW game_primaries AS
SELECT kitty.id AS kitty_id, substr(gene.code, 1, 2) AS trait, gene.value, gene.code, gene.name, gene.tier,
       gene.shown -- by how many kitties
FROM kitty CROSS JOIN primary_locus AS locus CROSS JOIN gene
WHERE gene.trait = locus.trait
  AND gene.value = (instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit, 1)) * 16
                  + instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit + 1, 1))) & 31;

-- One row for each gene.
CREATE VIEW game_genes AS
SELECT
    substr(code, 1, 2) AS trait,
    value,
    code,
    name,
    tier,
    shown,
    carried, -- in any slot
    purebred,
    discoverers
FROM gene;

-- One row for each discoverer of each cattribute.
CREATE VIEW discoveries AS
SELECT
    code,
    name,
    CASE WHEN position = 1 THEN 'diamond' WHEN position <= 10 THEN 'gilded'
         WHEN position <= 100 THEN 'amethyst' ELSE 'lapis' END AS jewel,
    position,
    kitty_id AS discoverer
FROM discovery JOIN gene USING (trait, value);

-- One row for each jewel of each kitty, whether it discovered or inherited it.
CREATE VIEW jewels AS
SELECT
    kitty_id,
    code,
    name,
    CASE WHEN position = 1 THEN 'diamond' WHEN position <= 10 THEN 'gilded'
         WHEN position <= 100 THEN 'amethyst' ELSE 'lapis' END AS jewel,
    position,
    (SELECT discovery.kitty_id FROM discovery
     WHERE (discovery.trait, discovery.value, discovery.position) = (held.trait, held.value, held.position)) AS discoverer
FROM (
    SELECT kitty_id, trait, value, code, name,
           instr('123456789ABCDEF', substr(digits, 1, 1)) * 256 + instr('123456789ABCDEF', substr(digits, 2, 1)) * 16
         + instr('123456789ABCDEF', substr(digits, 3, 1)) AS position
    FROM (
        SELECT kitty.id AS kitty_id, gene.trait, gene.value, gene.code, gene.name,
               substr(hex(substr(jewel.positions, kitty.id % 256 * 18 + 1, 18)), gene.trait * 3 + 1, 3) AS digits
        FROM kitty CROSS JOIN jewel CROSS JOIN primary_locus AS locus CROSS JOIN gene
        WHERE jewel.batch = kitty.id / 256
          AND gene.trait = locus.trait
          AND gene.value = (instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit, 1)) * 16
                          + instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit + 1, 1))) & 31
    )
    WHERE digits != '000'
) AS held;

-- One row for each fancy or purrstige of each kitty.
CREATE VIEW awards AS
SELECT kitty_id, kind, key, number FROM award JOIN recipe ON recipe.id = award.recipe_id;

-- One row for each recipe.
CREATE VIEW game_recipes AS
SELECT kind, key, cap, born FROM recipe;
