-- The library's catalog, texts and structure. PRAGMA application_id is 0x52464350
-- ("RFCP") and PRAGMA user_version is the format version. PRAGMA schema_version,
-- bytes 40 to 43 of the file, is the CRC-32C of all its other bytes. Lines count
-- from 1, and ranges include both ends.

-- "status" is the JSON of the counts, digest, source and model. A pack also has "members": a JSON
-- array of {series, doc, title} for the RFCs of each BCP, STD and FYI that it leaves out.
CREATE TABLE meta (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE documents (
  id            INTEGER PRIMARY KEY,  -- position in the set, from 1
  doc           TEXT NOT NULL UNIQUE, -- 'RFC9000'
  title         TEXT NOT NULL,
  status        TEXT NOT NULL,
  stream        TEXT NOT NULL,
  area          TEXT NOT NULL,
  working_group TEXT NOT NULL,
  date          TEXT NOT NULL,        -- '2021-05'
  draft         TEXT NOT NULL,        -- the draft it came from, without revision
  obsolete      INTEGER NOT NULL,
  lines         INTEGER NOT NULL,     -- 0 without a text
  first_section INTEGER NOT NULL      -- sections.id of its first section
);

-- Each document's line of the set, as JSON, with relations completed in both directions.
CREATE TABLE set_lines (
  document INTEGER PRIMARY KEY REFERENCES documents,
  line     TEXT NOT NULL
);

-- The fields of which a document has several: 'author', 'series', 'subject'.
CREATE TABLE labels (
  field    TEXT NOT NULL,
  value    TEXT NOT NULL,
  document INTEGER NOT NULL REFERENCES documents,
  PRIMARY KEY (field, value, document)
) WITHOUT ROWID;

CREATE TABLE subjects (
  slug        TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  parent      TEXT NOT NULL, -- '' at a root
  kind        TEXT NOT NULL,
  description TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE not_issued (number INTEGER PRIMARY KEY);

-- The text file as fetched, cut after a line into pieces of about 64 KB, compressed with zstd.
-- The rows are in no order.
CREATE TABLE texts (
  document   INTEGER NOT NULL REFERENCES documents,
  first_line INTEGER NOT NULL,
  last_line  INTEGER NOT NULL,
  data       BLOB NOT NULL
);
CREATE UNIQUE INDEX texts_by_line ON texts (document, last_line);

-- Sections, blocks, citations and chunks, packed as internal/library/structure.go specifies.
CREATE TABLE structures (
  document INTEGER PRIMARY KEY REFERENCES documents,
  data     BLOB NOT NULL
);

CREATE TABLE sections (
  id         INTEGER PRIMARY KEY, -- in order of document and line, from 1
  document   INTEGER NOT NULL REFERENCES documents,
  key        TEXT NOT NULL,       -- as after '§'
  title      TEXT NOT NULL,
  role       TEXT NOT NULL,
  first_line INTEGER NOT NULL,
  last_line  INTEGER NOT NULL     -- of its own text, without subsections
);

-- The words of each section that says something of its own; rowid is sections.id.
-- The content comes first, since FTS5 spends two more bytes on each entry of a later column.
--
-- FTS5 cannot renumber its rows, so the first update renames this table section_words. A view
-- takes its place, which answers "section_text MATCH ?" with the same rowid and rank, in no order.
CREATE VIRTUAL TABLE section_text USING fts5 (
  content, title, content = '', tokenize = 'unicode61 remove_diacritics 2'
);

-- The rows that each text has in FTS5's table: one for each of its sections, in order.
-- An update gives a new text the next free ones, wherever its sections stand.
CREATE TABLE word_rows (
  first_row     INTEGER PRIMARY KEY,
  end_row       INTEGER NOT NULL, -- one past the last
  first_section INTEGER NOT NULL REFERENCES sections
);
CREATE INDEX moved_word_rows ON word_rows (first_row) WHERE first_row != first_section;

-- Which sections cite which other documents. An entry in a bibliography is here
-- only if the document cites that work nowhere else.
CREATE TABLE citations (
  to_doc     TEXT NOT NULL, -- an RFC, series or draft, perhaps not in the library
  to_section TEXT NOT NULL, -- as cited; '' for the whole document
  section    INTEGER NOT NULL REFERENCES sections,
  kind       TEXT NOT NULL, -- 'normative', 'informative' or 'mention'
  PRIMARY KEY (to_doc, to_section, section)
) WITHOUT ROWID;

-- JSON: the erratum as fetched, and "places", where in the text it applies.
CREATE TABLE errata (
  document INTEGER NOT NULL REFERENCES documents,
  id       INTEGER NOT NULL,
  erratum  TEXT NOT NULL
);
CREATE INDEX errata_by_document ON errata (document, id);
