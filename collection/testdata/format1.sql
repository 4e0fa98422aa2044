-- A collection of format 1, as the sqlite3 shell dumped it. Never edit this file.
PRAGMA application_id = 1128354900;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE kitty (
    id             INTEGER PRIMARY KEY CHECK (id BETWEEN 1 AND 4294967295),
    genes          BLOB NOT NULL CHECK (length(genes) = 32),
    relation       INTEGER NOT NULL CHECK (relation BETWEEN 0 AND 2),
    generation     INTEGER CHECK (generation BETWEEN 0 AND 65535),
    matron_id      INTEGER,
    sire_id        INTEGER,
    born_at        INTEGER,
    owner          BLOB CHECK (length(owner) = 20),
    block          INTEGER,
    cooldown_index INTEGER CHECK (cooldown_index BETWEEN 0 AND 13),
    next_action_at INTEGER,
    siring_with_id INTEGER,
    name           TEXT,
    note           TEXT,
    tags           TEXT,
    auction        TEXT CHECK (auction IN ('sale', 'sire')),
    start_price    TEXT,
    end_price      TEXT,
    started_at     INTEGER,
    duration       TEXT,
    verified       INTEGER NOT NULL,
    synced         INTEGER NOT NULL,
    transient      INTEGER NOT NULL
) STRICT;
INSERT INTO kitty VALUES(1,X'00000f640b15cb3617867a98230d83b34b2961d1e9d83ec9e13c899663505852',1,0,0,0,1511418000,X'a100000000000000000000000000000000000000',20,0,0,0,NULL,replace('=HYPERLINK("x")\n	second line','\n',char(10)),'=1+1 größe keep',NULL,NULL,NULL,NULL,NULL,1,1,0);
INSERT INTO kitty VALUES(2,X'ff00b69f84755a965f3c99bc366f8779712e0ee8077dbdcd71e15a90aa343355',1,0,0,0,1511418001,X'a100000000000000000000000000000000000000',20,13,500,0,'@Tom, "the" cat; 猫',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,1,0);
INSERT INTO kitty VALUES(3,X'00006f972e5d5d6a74256c279ed63370d3ab91ad447e36e636633da6f12a9388',1,1,1,2,1511418002,X'b000000000000000000000000000000000000000',20,4,15,9,'n/a',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,1,0);
INSERT INTO kitty VALUES(4,X'00006b1a8c1cb040439d5ea52b1e01cdecc877dce4f03150ad84b2c11b9003c3',1,0,0,0,1511418003,X'a100000000000000000000000000000000000000',20,0,0,0,NULL,NULL,NULL,'sale','340282366920938463463374607431768211455','1',1600000000,'18446744073709551615',1,1,0);
INSERT INTO kitty VALUES(5,X'000043fbab7b2d420dc3d3cb10c7240c1c4a63c5a542305da2f11d4d4b913ded',1,0,0,0,1511418004,X'a100000000000000000000000000000000000000',20,0,0,0,NULL,NULL,NULL,'sire','340282366920938463463374607431768211455','1',1600000000,'18446744073709551615',1,1,0);
INSERT INTO kitty VALUES(6,X'000094dc1eae121d7004b321c1433c3ac1aa006a1691091560f10dd971a3e446',2,0,0,0,1511418005,NULL,10,0,0,0,NULL,NULL,'keep sold',NULL,NULL,NULL,NULL,NULL,1,1,0);
INSERT INTO kitty VALUES(7,X'0000ade6e0f88832d0577225c7a072399cc136cc02c95d683375d387b1a28d28',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO kitty VALUES(8,X'0000f25d970e74558779c9f6a94a2951350efbd01f6c98f5d643c17e1aa78a50',0,0,0,0,1511418007,X'5e00000000000000000000000000000000000000',20,0,0,0,NULL,'''=buy this',NULL,'sale','340282366920938463463374607431768211455','1',1600000000,'18446744073709551615',1,0,1);
INSERT INTO kitty VALUES(9,X'00005d004e22411c8aa7f37599559ad18b48f049a9987f9a95f29409a79a1a4e',0,0,0,0,1511418008,X'5e00000000000000000000000000000000000000',21,0,0,0,NULL,'''tis the sire',NULL,NULL,NULL,NULL,NULL,NULL,1,0,0);
CREATE TABLE wallet (
    address BLOB PRIMARY KEY CHECK (length(address) = 20),
    name    TEXT,
    nonce   INTEGER NOT NULL
) STRICT;
INSERT INTO wallet VALUES(X'a100000000000000000000000000000000000000',NULL,0);
INSERT INTO wallet VALUES(X'b000000000000000000000000000000000000000',NULL,0);
CREATE TABLE sync (
    subject           TEXT PRIMARY KEY CHECK (subject IN ('wallets', 'market')),
    at                INTEGER NOT NULL,
    block             INTEGER NOT NULL,
    block_hash        BLOB NOT NULL CHECK (length(block_hash) = 32),
    block_time        INTEGER NOT NULL,
    supply            INTEGER NOT NULL,
    fee               TEXT NOT NULL,
    seconds_per_block INTEGER NOT NULL,
    paused            INTEGER NOT NULL,
    tally             BLOB
) STRICT;
INSERT INTO sync VALUES('market',1714564800,20,X'1400000000000000000000000000000000000000000000000000000000000000',1714564800,1000,'0',15,0,NULL);
INSERT INTO sync VALUES('wallets',1714564800,20,X'1400000000000000000000000000000000000000000000000000000000000000',1714564800,1000,'0',15,0,NULL);
CREATE TABLE event (
    id       INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    block    INTEGER,
    kind     TEXT NOT NULL,
    kitty_id INTEGER,
    kitties  INTEGER NOT NULL,
    detail   TEXT
) STRICT;
INSERT INTO event VALUES(1,1714564800,10,'imported',6,1,NULL);
INSERT INTO event VALUES(2,1714564800,20,'gone',6,1,NULL);
INSERT INTO event VALUES(3,1714564800,20,'bought',1,1,NULL);
INSERT INTO event VALUES(4,1714564800,20,'bought',2,1,NULL);
INSERT INTO event VALUES(5,1714564800,20,'bought',3,1,NULL);
INSERT INTO event VALUES(6,1714564800,20,'bought',4,1,NULL);
INSERT INTO event VALUES(7,1714564800,20,'bought',5,1,NULL);
INSERT INTO event VALUES(161,1714564800,NULL,'imported',7,1,NULL);
CREATE TABLE checkpoint (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    progress BLOB NOT NULL
) STRICT;
CREATE TABLE gene (
    trait INTEGER NOT NULL,
    value INTEGER NOT NULL,
    code  TEXT NOT NULL,
    name  TEXT,
    tier  TEXT NOT NULL,
    PRIMARY KEY (trait, value)
) STRICT, WITHOUT ROWID;
CREATE TABLE locus (
    trait INTEGER NOT NULL,
    slot  TEXT NOT NULL,
    digit INTEGER NOT NULL,
    shift INTEGER NOT NULL,
    PRIMARY KEY (trait, digit DESC)
) STRICT, WITHOUT ROWID;
INSERT INTO locus VALUES(0,'H3',60,3);
INSERT INTO locus VALUES(0,'H2',61,2);
INSERT INTO locus VALUES(0,'H1',62,1);
INSERT INTO locus VALUES(0,'P',63,0);
INSERT INTO locus VALUES(1,'H3',55,3);
INSERT INTO locus VALUES(1,'H2',56,2);
INSERT INTO locus VALUES(1,'H1',57,1);
INSERT INTO locus VALUES(1,'P',58,0);
INSERT INTO locus VALUES(2,'H3',50,3);
INSERT INTO locus VALUES(2,'H2',51,2);
INSERT INTO locus VALUES(2,'H1',52,1);
INSERT INTO locus VALUES(2,'P',53,0);
INSERT INTO locus VALUES(3,'H3',45,3);
INSERT INTO locus VALUES(3,'H2',46,2);
INSERT INTO locus VALUES(3,'H1',47,1);
INSERT INTO locus VALUES(3,'P',48,0);
INSERT INTO locus VALUES(4,'H3',40,3);
INSERT INTO locus VALUES(4,'H2',41,2);
INSERT INTO locus VALUES(4,'H1',42,1);
INSERT INTO locus VALUES(4,'P',43,0);
INSERT INTO locus VALUES(5,'H3',35,3);
INSERT INTO locus VALUES(5,'H2',36,2);
INSERT INTO locus VALUES(5,'H1',37,1);
INSERT INTO locus VALUES(5,'P',38,0);
INSERT INTO locus VALUES(6,'H3',30,3);
INSERT INTO locus VALUES(6,'H2',31,2);
INSERT INTO locus VALUES(6,'H1',32,1);
INSERT INTO locus VALUES(6,'P',33,0);
INSERT INTO locus VALUES(7,'H3',25,3);
INSERT INTO locus VALUES(7,'H2',26,2);
INSERT INTO locus VALUES(7,'H1',27,1);
INSERT INTO locus VALUES(7,'P',28,0);
INSERT INTO locus VALUES(8,'H3',20,3);
INSERT INTO locus VALUES(8,'H2',21,2);
INSERT INTO locus VALUES(8,'H1',22,1);
INSERT INTO locus VALUES(8,'P',23,0);
INSERT INTO locus VALUES(9,'H3',15,3);
INSERT INTO locus VALUES(9,'H2',16,2);
INSERT INTO locus VALUES(9,'H1',17,1);
INSERT INTO locus VALUES(9,'P',18,0);
INSERT INTO locus VALUES(10,'H3',10,3);
INSERT INTO locus VALUES(10,'H2',11,2);
INSERT INTO locus VALUES(10,'H1',12,1);
INSERT INTO locus VALUES(10,'P',13,0);
INSERT INTO locus VALUES(11,'H3',5,3);
INSERT INTO locus VALUES(11,'H2',6,2);
INSERT INTO locus VALUES(11,'H1',7,1);
INSERT INTO locus VALUES(11,'P',8,0);
CREATE INDEX kitty_by_relation ON kitty (relation);
CREATE INDEX kitty_by_matron ON kitty (matron_id) WHERE matron_id > 0;
CREATE INDEX kitty_by_sire ON kitty (sire_id) WHERE sire_id > 0;
CREATE INDEX kitty_by_tags ON kitty (tags) WHERE tags IS NOT NULL;
CREATE INDEX event_by_kitty ON event (kitty_id);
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
        WHEN block IS NULL THEN 'unknown'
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
CREATE VIEW kitties AS
SELECT * FROM all_kitties WHERE relation = 'own';
CREATE VIEW all_genes AS
SELECT
    kitty.id AS kitty_id,
    substr(gene.code, 1, 2) AS trait,
    locus.slot,
    gene.value,
    gene.code,
    gene.name,
    gene.tier,
    CASE kitty.relation WHEN 1 THEN 'own' WHEN 2 THEN 'gone' ELSE 'other' END AS relation
FROM kitty, locus, gene
WHERE gene.trait = locus.trait
  AND gene.value = ((instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit, 1)) * 16
                   + instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit + 1, 1))) >> locus.shift) & 31
;
CREATE VIEW genes AS
SELECT kitty_id, trait, slot, value, code, name, tier FROM all_genes WHERE relation = 'own';
CREATE VIEW tags AS
SELECT kitty.id AS kitty_id, word.value AS tag
FROM kitty, json_each('["' || replace(kitty.tags, ' ', '","') || '"]') AS word
WHERE kitty.tags IS NOT NULL;
CREATE VIEW auctions AS
SELECT
    id AS kitty_id,
    auction AS kind,
    '0x' || lower(hex(owner)) AS seller,
    start_price AS start_price_wei,
    end_price AS end_price_wei,
    datetime(started_at, 'unixepoch') AS started_at,
    CAST(duration AS NUMERIC) AS duration
FROM kitty
WHERE auction IS NOT NULL AND verified
;
CREATE VIEW wallets AS
SELECT '0x' || lower(hex(address)) AS address, name FROM wallet;
CREATE VIEW events AS
SELECT id, datetime(at, 'unixepoch') AS at, block, kind, kitty_id, kitties, detail FROM event;
COMMIT;
