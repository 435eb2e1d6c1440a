<?xml version='1.0' encoding='UTF-8'?>
<registry xmlns="http://www.iana.org/assignments" id="ubp-parameters">
  <title>Urn Brewing Protocol (UBP) Parameters</title>
  <updated>2026-03-01</updated>
  <registry id="status-codes">
    <title>UBP Status Codes</title>
    <xref type="rfc" data="rfc6100"/>
    <expert>Example Expert</expert>
    <note>Write to Example Expert at expert&amp;example.org.</note>
    <record><value>200</value><description>Brewed</description></record>
    <record><value>201-417</value><description>Unassigned</description></record>
    <record><value>418</value><description>Too Cold</description><xref type="rfc" data="rfc3100"/></record>
    <record><value>419</value><description>Stewed (DEPRECATED)</description><xref type="rfc" data="rfc3100"/></record>
    <record><value>420</value><description>Temporary Shortage</description><xref type="rfc" data="rfc6100">RFC6100, Section 3.2</xref></record>
    <record><value>421</value><description>Lid Open</description><xref type="draft" data="draft-example-lids-02"/></record>
    <record><value>500-599</value><description>Reserved for Private Use</description></record>
  </registry>
  <registry id="options">
    <title>UBP Option Types</title>
    <xref type="rfc" data="rfc6100"/>
    <record><value>0x01</value><name>strength</name><rec>Y</rec><xref type="rfc" data="rfc6100"/></record>
    <record><value>0x02</value><name>sugar_lumps</name><rec>D</rec><xref type="rfc" data="rfc6100" section="5"/></record>
    <record><value>0x2A</value><name>milk_first</name><rec>Y</rec><xref type="rfc" data="rfc9900"/></record>
    <record><value>0x2B</value><name>lemon</name><rec>Y</rec><xref type="rfc" data="rfc9900"/></record>
    <record>
      <value>0xC8</value><name>cosy</name><rec>N</rec>
      <description>As proposed by Example Assignee &lt;assignee@example.com&gt;</description>
      <xref type="person" data="Example_Assignee"/>
      <xref type="uri" data="mailto:assignee&amp;example.com"/>
      <xref type="uri" data="https://example.com/cosy"/>
      <xref type="text">Example Author, "On Cosies"</xref>
      <controller>Example Controller</controller>
      <contact><xref type="person" data="Example_Assignee"/></contact>
      <note>Ask Example Bystander.</note>
    </record>
  </registry>
  <registry id="blends">
    <title>UBP Blend Suites</title>
    <record><value>0x13,0x01</value><description>UBP_ASSAM_WITH_CEYLON</description><xref type="rfc" data="rfc6100"/></record>
    <record><value>0x13,0x02-FF</value><description>Unassigned</description></record>
  </registry>
  <registry id="faults">
    <title>Code Fields</title>
    <registry id="faults-3">
      <title>Type 3 - Spill</title>
      <record><value>1</value><description>Saucer Full</description></record>
    </registry>
  </registry>
  <registry id="arcs">
    <title>UBP Key Purposes</title>
    <description>iso.org.example.ubp (1.3.6.1.4.1.32473.3)</description>
    <record><value>1</value><description>id-kp-urnAuth</description><xref type="rfc" data="rfc7100"/></record>
  </registry>
  <people>
    <person id="Example_Assignee"><name>Example Assignee</name><uri>mailto:assignee&amp;example.com</uri></person>
  </people>
</registry>
