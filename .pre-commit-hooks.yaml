# For https://pre-commit.com. rfc-serve must be on the PATH, and have a library; see docs/audit.md.
- id: rfc-audit
  name: audit RFC citations
  description: Check the RFC citations and quotations in the staged files.
  entry: rfc-serve audit
  language: system
  types: [text]
  require_serial: true
