<?xml version='1.0' encoding='UTF-8'?>
<registry xmlns="http://www.iana.org/assignments" id="media-types">
  <title>Media Types</title>
  <updated>2026-01-01</updated>
  <registry id="application">
    <title>application</title>
    <record><name>brew+json</name><xref type="rfc" data="rfc7100"/><file type="template">application/brew+json</file></record>
    <record><name>stew (OBSOLETED in favor of brew+json)</name><file type="template">application/stew</file></record>
  </registry>
</registry>
