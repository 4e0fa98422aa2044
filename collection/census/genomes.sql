-- The views that format 2 added or changed. A new census has them after schema.sql.

-- Every kitty of the game.
CREATE VIEW game_kitties AS
SELECT
    id,
    generation,
    matron_id,
    sire_id,
    datetime(born_at, 'unixepoch') AS born_at,
    '0x' || lower(hex(genes)) AS genes,
    -- Kai has a letter for each gene n, from 47 down to 0, in groups of four.
    (WITH RECURSIVE position (n) AS (SELECT 47 UNION ALL SELECT n - 1 FROM position WHERE n > 0)
     SELECT ltrim(group_concat(iif(n % 4 = 3, ' ', '') || substr('123456789abcdefghijkmnopqrstuvwx', 1 + (
                ((instr('123456789ABCDEF', substr(hex(genes), 63 - n * 5 / 4, 1)) * 16
                + instr('123456789ABCDEF', substr(hex(genes), 64 - n * 5 / 4, 1))) >> (n * 5 % 4)) & 31), 1), ''))
     FROM position) AS kai
FROM kitty;

-- One row for each kitty, trait and slot: all 48 genes, hidden or not. The five
-- bits of gene n lie within two hex digits, counted from 1 at the left.
CREATE VIEW game_slots AS
WITH slot (number, label) AS (VALUES (0, 'P'), (1, 'H1'), (2, 'H2'), (3, 'H3')),
     locus AS MATERIALIZED (
         SELECT trait, label, 63 - (trait * 4 + number) * 5 / 4 AS digit, number AS shift FROM primary_locus, slot)
SELECT kitty.id AS kitty_id, substr(gene.code, 1, 2) AS trait, locus.label AS slot, gene.value, gene.code, gene.name, gene.tier
FROM kitty, locus, gene
WHERE gene.trait = locus.trait
  AND gene.value = ((instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit, 1)) * 16
                   + instr('123456789ABCDEF', substr(hex(kitty.genes), locus.digit + 1, 1))) >> locus.shift) & 31;
