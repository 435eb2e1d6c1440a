-- What became of each section: see docs/currency.md.

-- Each section of an obsolete document.
CREATE TABLE verdicts (
  section INTEGER PRIMARY KEY REFERENCES sections,
  verdict TEXT NOT NULL, -- 'moved', 'dropped' or 'unsure'
  lost_in TEXT NOT NULL  -- the documents, space-separated, in which the trail ends; '' if moved
);

-- The sections of current documents that hold a moved section, or that are nearest to an unsure one.
CREATE TABLE successors (
  section    INTEGER NOT NULL REFERENCES sections,
  rank       INTEGER NOT NULL, -- from 1, the best
  successor  INTEGER NOT NULL REFERENCES sections,
  kept       INTEGER NOT NULL, -- percent of the section's wording that the successor has
  similarity INTEGER NOT NULL, -- of their vocabularies, in percent
  via        TEXT NOT NULL,    -- the refs, space-separated, of the obsolete sections between them
  PRIMARY KEY (section, rank)
) WITHOUT ROWID;

-- What later documents say of a section of an obsolete one.
CREATE TABLE statements (
  section  INTEGER NOT NULL REFERENCES sections,
  rank     INTEGER NOT NULL,
  ref      TEXT NOT NULL, -- of the paragraph
  sentence TEXT NOT NULL,
  PRIMARY KEY (section, rank)
) WITHOUT ROWID;

-- The passages of updating documents that are tied to a section of the updated one. Every
-- pair of a document and its update was compared, if the library has both texts.
CREATE TABLE ties (
  section         INTEGER NOT NULL REFERENCES sections,
  passage         INTEGER NOT NULL REFERENCES sections,
  rank            INTEGER NOT NULL, -- from 1, the surest: a passage may change several paragraphs
  tie             TEXT NOT NULL,    -- stated: 'heading', 'wording', 'quotation', 'description'; not: 'likeness', 'citation'
  score           INTEGER NOT NULL, -- how likely the update is to change the section, in no unit
  sentence        TEXT NOT NULL,    -- the evidence
  first_line      INTEGER NOT NULL, -- of the paragraphs that are concerned
  last_line       INTEGER NOT NULL,
  text_first_line INTEGER NOT NULL, -- of the changing text, in the update
  text_last_line  INTEGER NOT NULL,
  PRIMARY KEY (section, passage, rank)
) WITHOUT ROWID;

-- For releases that know no inferred ties. In their libraries this is a table, and there is no table of ties.
CREATE VIEW amendments AS
  SELECT section, passage, tie, sentence FROM ties WHERE rank = 1 AND tie != 'likeness';
