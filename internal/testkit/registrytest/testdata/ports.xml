<?xml version='1.0' encoding='UTF-8'?>
<registry xmlns="http://www.iana.org/assignments" id="ports">
  <title>Service Name and Transport Protocol Port Number Registry</title>
  <updated>2026-02-01</updated>
  <record><name>ubp-old</name><protocol>tcp</protocol><description>Urns, the old way</description><number>4180</number></record>
  <record><name>ubp</name><protocol>udp</protocol><xref type="rfc" data="rfc6100"/><description>Urn Brewing</description><number>4180</number></record>
  <record><protocol>tcp</protocol><description>Unassigned</description><number>4181-4190</number></record>
</registry>
