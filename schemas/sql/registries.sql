-- IANA's registries: see docs/registries.md. The tables are empty in a library
-- built without them. No row depends on a document.

-- One row for each of IANA's files.
CREATE TABLE registry_groups (
  name       TEXT PRIMARY KEY, -- 'tls-parameters'
  object     TEXT NOT NULL,    -- the group's object in the store
  registries INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE registries (
  id      INTEGER PRIMARY KEY, -- 47 bits of the xxhash of the group's name, then 16 of the position in the group
  summary TEXT NOT NULL,       -- JSON: the titles and counts by which a question chooses a registry
  data    BLOB NOT NULL        -- its line of the object, compressed with zstd
);

-- What leads to a registry.
CREATE TABLE registry_keys (
  kind     TEXT NOT NULL, -- 'word' of its titles, whole 'title' or path, 'name' of an entry, 'doc' that it cites
  key      TEXT NOT NULL,
  registry INTEGER NOT NULL REFERENCES registries,
  PRIMARY KEY (kind, key, registry)
) WITHOUT ROWID;
