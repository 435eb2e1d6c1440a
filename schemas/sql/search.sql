-- What ranked search reads. Documents, sections and chunks are numbered from 0
-- here, in the order of the library. internal/library/postings/format.go and
-- internal/library/vectors/vectors.go specify the blobs.

-- Terms in order, a few dozen to a row, each with its short lists.
CREATE TABLE search_terms (
  first TEXT NOT NULL, -- the row's first term
  data  BLOB NOT NULL
);
CREATE UNIQUE INDEX search_terms_by_first ON search_terms (first);

-- Likewise the terms that ranking passes over until an update makes them count.
CREATE TABLE search_spare_terms (
  first TEXT NOT NULL,
  data  BLOB NOT NULL
);

-- The pieces of lists that are too long for their term's row.
CREATE TABLE search_lists (
  id   INTEGER PRIMARY KEY,
  data BLOB NOT NULL
);

-- What is read whole: a value for each document, section or chunk; the words
-- that spelling repair proposes; the model's tokenizer; the counts that an update needs.
CREATE TABLE search_arrays (
  name TEXT NOT NULL UNIQUE,
  data BLOB NOT NULL
);

-- The lines of a document's chunks and furniture, for snippets.
CREATE TABLE search_spans (
  document INTEGER PRIMARY KEY REFERENCES documents,
  data     BLOB NOT NULL
);

-- Each document's title, and its keywords and abstract, for exact mode; rowid is documents.id.
CREATE VIRTUAL TABLE catalog_text USING fts5 (
  content, title, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
);

-- The two tables below are empty in a keyword-only library.

-- The model's row for each token.
CREATE TABLE model_rows (
  token INTEGER PRIMARY KEY,
  data  BLOB NOT NULL
);

-- A vector for each chunk, then for each document's title and abstract, as many to a row as fit a page.
CREATE TABLE vectors (
  id   INTEGER PRIMARY KEY,
  data BLOB NOT NULL
);
