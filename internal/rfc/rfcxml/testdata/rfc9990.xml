<?xml version='1.0' encoding='utf-8'?>
<rfc version="3" number="9990">
<front>
<title>The Widget Protocol</title>
<abstract pn="section-abstract">
<t pn="section-abstract-1">Widgets, unlike those of RFC 9700, are round.</t>
</abstract>
<toc>
<section anchor="toc" numbered="false" pn="section-toc.1">
<name>Table of Contents</name>
<ul pn="section-toc.1-1"><li pn="section-toc.1-1.1"><xref target="section-1" derivedContent="1" format="counter"/></li></ul>
</section>
</toc>
</front>
<middle>
<section anchor="intro" numbered="true" pn="section-1">
<name>Introduction</name>
<t pn="section-1-1">A <xref target="wire" format="none" derivedContent="">widget</xref> <bcp14>MUST</bcp14> be <em>round</em>
(<xref target="wire" format="default" derivedContent="Section 2"/>), as in
<xref target="GEARS" section="4.1" sectionFormat="of" derivedContent="GEAR"/>. Its teeth are counted in
Section <xref target="GEARS" section="2" sectionFormat="bare" derivedContent="GEAR"/>, but see Section 3 of
<xref target="BCP99" derivedContent="BCP99"/> and <eref target="https://example.org/widgets"/>.</t>
<dl pn="section-1-2">
<dt anchor="cog" pn="section-1-2.1">Cog:</dt>
<dd pn="section-1-2.2">A small widget.</dd>
<dt pn="section-1-2.3">Pinion:</dt>
<dd pn="section-1-2.4">
<t pn="section-1-2.4.1">A driving widget.</t>
<t pn="section-1-2.4.2">It may turn both ways.</t>
</dd>
</dl>
<ol pn="section-1-3">
<li pn="section-1-3.1" derivedCounter="1.">Turn it.</li>
<li pn="section-1-3.2" derivedCounter="2.">
<t pn="section-1-3.2.1">Turn it back.</t>
<ul pn="section-1-3.2.2">
<li pn="section-1-3.2.2.1">often</li>
<li pn="section-1-3.2.2.2">or once</li>
</ul>
</li>
</ol>
<aside pn="section-1-4">
<t pn="section-1-4.1">Note: mind your fingers.</t>
<t pn="section-1-4.2">And your sleeves.</t>
</aside>
</section>
<section anchor="wire" numbered="true" pn="section-2">
<name>The Wire Format of a Widget, Which Has a Title Too Long for One Line</name>
<figure anchor="grammar" pn="figure-1">
<name slugifiedName="name-grammar-2">Grammar</name>
<sourcecode type="ABNF9110" pn="section-2-1.1">
widget = 1*tooth

tooth  = "^"
</sourcecode>
</figure>
<table pn="table-1">
<thead><tr><th>Name</th><th>Where</th></tr></thead>
<tbody><tr><td>cog</td><td><xref target="more" format="counter" derivedContent="A.1"/></td></tr></tbody>
</table>
<artset pn="section-2-3">
<artwork type="svg" pn="section-2-3.1"><svg><text>picture</text></svg></artwork>
<artwork type="ascii-art" pn="section-2-3.2">
 /\/\
 \/\/
</artwork>
</artset>
<sourcecode name="widget.yang" type="yang" markers="true" pn="section-2-4">
module widget {
}
</sourcecode>
</section>
</middle>
<back>
<references pn="section-3">
<name>Normative References</name>
<referencegroup anchor="BCP99" derivedAnchor="BCP99">
<reference anchor="RFC9811"><seriesInfo name="RFC" value="9811"/></reference>
<reference anchor="RFC9812"><seriesInfo name="RFC" value="9812"/></reference>
</referencegroup>
<reference anchor="GEARS" derivedAnchor="GEAR"><seriesInfo name="RFC" value="9801"/></reference>
</references>
<section numbered="true" pn="section-appendix.a">
<name slugifiedName="name-examples-2">Examples</name>
<section anchor="more" numbered="true" pn="section-a.1">
<name>More</name>
<t pn="section-a.1-1">None yet.</t>
</section>
</section>
<section numbered="false" pn="section-appendix.b">
<name>Author's Address</name>
<author fullname="Example Editor"/>
</section>
</back>
</rfc>
