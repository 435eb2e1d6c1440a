<?xml version='1.0' encoding='UTF-8'?>
<registry xmlns="http://www.iana.org/assignments" id="toast-parameters">
  <title>Toast Transfer Protocol (TTP) Parameters</title>
  <updated>2025-12-01</updated>
  <registry id="status-codes">
    <title>TTP Status Codes</title>
    <record><value>200</value><description>Golden</description></record>
    <record><value>300</value><description>Burnt</description></record>
    <record><value>418</value><description>Too Pale</description><xref type="rfc" data="rfc6100"/></record>
    <record><value>419</value><description>Dry</description><xref type="rfc" data="rfc3100"/></record>
    <record><value>420</value><description>Cold</description></record>
  </registry>
  <registry id="racks">
    <title>TTP Rack Addresses</title>
    <record><address>192.0.2.0/24</address><name>All Racks</name></record>
    <record><address>192.0.2.8/29</address><name>Warm Racks</name></record>
  </registry>
</registry>
