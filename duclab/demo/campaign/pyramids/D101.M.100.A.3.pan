<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE peerAnnotation [
 <!ELEMENT peerAnnotation (pyramid, annotation)>
 <!ELEMENT annotation (text, peerscu+)>
 <!ELEMENT peerscu (contributor*)>
 <!ELEMENT pyramid (startDocumentRegEx?, text, scu*)>
 <!ELEMENT startDocumentRegEx (#PCDATA)>
 <!ELEMENT text (line*)>
 <!ELEMENT line (#PCDATA)>
 <!ELEMENT scu (contributor+)>
 <!ELEMENT contributor (part+)>
 <!ELEMENT part EMPTY>
 <!ATTLIST peerscu uid CDATA #REQUIRED label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ATTLIST scu uid CDATA #REQUIRED label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ATTLIST contributor label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ATTLIST part label CDATA #REQUIRED start CDATA #REQUIRED end CDATA #REQUIRED>
]>
<peerAnnotation>
<pyramid>
 <startDocumentRegEx><![CDATA[-+\nD[0-9]+\.M\.100\.[A-Z]\.[A-Z]\n-+\n]]></startDocumentRegEx>
 <text>
  <line>----------</line>
  <line>D101.M.100.A.A</line>
  <line>----------</line>
  <line>Dunmarrow's Ostrel Bridge closed in March 2023 when inspectors found corroded cables. Salty water had leaked through cracked seals. The Crossings Authority had ignored a 2016 warning and postponed inspections to save money; its director resigned. The 42,000 vehicles that crossed daily faced a 35-kilometer detour. East bank shops lost 30 percent of their sales, and ambulances were delayed. The city ran free ferries, and the province gave businesses grants. Repairs, estimated at 64 million crowns, cost 91 million. The bridge reopened in April 2024 with a two-crown toll. A new law requires independent bridge inspections every two years.</line>
  <line></line>
  <line>----------</line>
  <line>D101.M.100.A.B</line>
  <line>----------</line>
  <line>Corroded cables shut the Ostrel Bridge, Dunmarrow's only road across the Veldra River, for 13 months. Drivers took a long detour, while commuters turned to free ferries and extra trains. Trade on the east bank slumped, and 46 businesses closed despite provincial aid of 12 million crowns. An inquiry blamed road salt seeping into the cables and found that officials, warned by engineers in 2016, had twice put off an examination. The bridge authority's director quit. Halvik &amp; Strome repaired the bridge for 91 million crowns, far above the estimate. Traffic returned in April 2024, but drivers now pay tolls.</line>
  <line></line>
  <line>----------</line>
  <line>D101.M.100.A.C</line>
  <line>----------</line>
  <line>On March 6, 2023, the 58-year-old Ostrel Bridge was closed because its main cables had rusted. Water carrying road salt had been leaking in for a decade. Engineers raised the alarm in 2016, but inspections were deferred to cut costs. The closure forced motorists 35 kilometers out of their way, added 11 minutes to ambulance journeys and cut east bank sales by nearly a third. Free ferries carried 9,000 people daily. Further corrosion delayed the repairs and raised the bill from 64 million to 91 million crowns. The province now requires outside inspections of major bridges.</line>
  <line></line>
  <line>----------</line>
  <line>D101.M.100.A.D</line>
  <line>----------</line>
  <line>Neglect closed the Ostrel Bridge in Dunmarrow for over a year. Its cables were badly corroded, and the authority responsible had repeatedly delayed inspecting them. Its director stepped down after a critical inquiry. The bridge had carried 42,000 vehicles a day, and traffic was diverted through Pellam Cross. Local shops lost customers, and the economy suffered losses of 150 million crowns. The city provided free boats across the river. After repairs costing 91 million crowns, the bridge reopened in April 2024, with sensors to detect breaking wires. Lawmakers ordered independent checks on all large bridges.</line>
 </text>
 <scu uid="1" label="The Ostrel Bridge was closed">
  <contributor label="Ostrel Bridge closed">
   <part label="Ostrel Bridge closed" start="49" end="69"/>
  </contributor>
  <contributor label="shut the Ostrel Bridge">
   <part label="shut the Ostrel Bridge" start="733" end="755"/>
  </contributor>
  <contributor label="Ostrel Bridge was closed">
   <part label="Ostrel Bridge was closed" start="1399" end="1423"/>
  </contributor>
  <contributor label="closed the Ostrel Bridge">
   <part label="closed the Ostrel Bridge" start="1989" end="2013"/>
  </contributor>
 </scu>
 <scu uid="2" label="The bridge's cables were corroded">
  <contributor label="inspectors found corroded cables">
   <part label="inspectors found corroded cables" start="89" end="121"/>
  </contributor>
  <contributor label="Corroded cables">
   <part label="Corroded cables" start="717" end="732"/>
  </contributor>
  <contributor label="its main cables had rusted">
   <part label="its main cables had rusted" start="1432" end="1458"/>
  </contributor>
  <contributor label="Its cables were badly corroded">
   <part label="Its cables were badly corroded" start="2044" end="2074"/>
  </contributor>
 </scu>
 <scu uid="3" label="Inspections had been postponed">
  <contributor label="The Crossings Authority had...postponed inspections">
   <part label="The Crossings Authority had" start="169" end="196"/>
   <part label="postponed inspections" start="224" end="245"/>
  </contributor>
  <contributor label="officials...had twice put off an examination">
   <part label="officials" start="1073" end="1082"/>
   <part label="had twice put off an examination" start="1113" end="1145"/>
  </contributor>
  <contributor label="inspections were deferred">
   <part label="inspections were deferred" start="1559" end="1584"/>
  </contributor>
  <contributor label="the authority responsible had repeatedly delayed inspecting them">
   <part label="the authority responsible had repeatedly delayed inspecting them" start="2080" end="2144"/>
  </contributor>
 </scu>
 <scu uid="4" label="Traffic had to make a detour">
  <contributor label="vehicles...faced a 35-kilometer detour">
   <part label="vehicles" start="295" end="303"/>
   <part label="faced a 35-kilometer detour" start="323" end="350"/>
  </contributor>
  <contributor label="Drivers took a long detour">
   <part label="Drivers took a long detour" start="819" end="845"/>
  </contributor>
  <contributor label="forced motorists 35 kilometers out of their way">
   <part label="forced motorists 35 kilometers out of their way" start="1611" end="1658"/>
  </contributor>
  <contributor label="traffic was diverted through Pellam Cross">
   <part label="traffic was diverted through Pellam Cross" start="2248" end="2289"/>
  </contributor>
 </scu>
 <scu uid="5" label="Local shops lost trade">
  <contributor label="East bank shops lost 30 percent of their sales">
   <part label="East bank shops lost 30 percent of their sales" start="352" end="398"/>
  </contributor>
  <contributor label="Trade on the east bank slumped">
   <part label="Trade on the east bank slumped" start="904" end="934"/>
  </contributor>
  <contributor label="cut east bank sales by nearly a third">
   <part label="cut east bank sales by nearly a third" start="1703" end="1740"/>
  </contributor>
  <contributor label="Local shops lost customers">
   <part label="Local shops lost customers" start="2291" end="2317"/>
  </contributor>
 </scu>
 <scu uid="6" label="Free ferries crossed the river">
  <contributor label="The city ran free ferries">
   <part label="The city ran free ferries" start="429" end="454"/>
  </contributor>
  <contributor label="commuters turned to free ferries">
   <part label="commuters turned to free ferries" start="853" end="885"/>
  </contributor>
  <contributor label="Free ferries carried 9,000 people daily">
   <part label="Free ferries carried 9,000 people daily" start="1742" end="1781"/>
  </contributor>
  <contributor label="The city provided free boats across the river">
   <part label="The city provided free boats across the river" start="2374" end="2419"/>
  </contributor>
 </scu>
 <scu uid="7" label="Repairs cost 91 million crowns">
  <contributor label="Repairs...cost 91 million">
   <part label="Repairs" start="497" end="504"/>
   <part label="cost 91 million" start="538" end="553"/>
  </contributor>
  <contributor label="repaired the bridge for 91 million crowns">
   <part label="repaired the bridge for 91 million crowns" start="1201" end="1242"/>
  </contributor>
  <contributor label="to 91 million crowns">
   <part label="to 91 million crowns" start="1857" end="1877"/>
  </contributor>
  <contributor label="repairs costing 91 million crowns">
   <part label="repairs costing 91 million crowns" start="2427" end="2460"/>
  </contributor>
 </scu>
 <scu uid="8" label="The bridge is in Dunmarrow">
  <contributor label="Dunmarrow's">
   <part label="Dunmarrow's" start="37" end="48"/>
  </contributor>
  <contributor label="Dunmarrow's">
   <part label="Dunmarrow's" start="757" end="768"/>
  </contributor>
  <contributor label="in Dunmarrow">
   <part label="in Dunmarrow" start="2014" end="2026"/>
  </contributor>
 </scu>
 <scu uid="9" label="Salty water had leaked into the cables">
  <contributor label="Salty water had leaked through cracked seals">
   <part label="Salty water had leaked through cracked seals" start="123" end="167"/>
  </contributor>
  <contributor label="road salt seeping into the cables">
   <part label="road salt seeping into the cables" start="1024" end="1057"/>
  </contributor>
  <contributor label="Water carrying road salt had been leaking in for a decade">
   <part label="Water carrying road salt had been leaking in for a decade" start="1460" end="1517"/>
  </contributor>
 </scu>
 <scu uid="10" label="The authority was warned in 2016">
  <contributor label="ignored a 2016 warning">
   <part label="ignored a 2016 warning" start="197" end="219"/>
  </contributor>
  <contributor label="warned by engineers in 2016">
   <part label="warned by engineers in 2016" start="1084" end="1111"/>
  </contributor>
  <contributor label="Engineers raised the alarm in 2016">
   <part label="Engineers raised the alarm in 2016" start="1519" end="1553"/>
  </contributor>
 </scu>
 <scu uid="11" label="The authority's director resigned">
  <contributor label="its director resigned">
   <part label="its director resigned" start="261" end="282"/>
  </contributor>
  <contributor label="The bridge authority's director quit">
   <part label="The bridge authority's director quit" start="1147" end="1183"/>
  </contributor>
  <contributor label="Its director stepped down">
   <part label="Its director stepped down" start="2146" end="2171"/>
  </contributor>
 </scu>
 <scu uid="12" label="Repairs cost more than the estimate of 64 million crowns">
  <contributor label="estimated at 64 million crowns">
   <part label="estimated at 64 million crowns" start="506" end="536"/>
  </contributor>
  <contributor label="far above the estimate">
   <part label="far above the estimate" start="1244" end="1266"/>
  </contributor>
  <contributor label="raised the bill from 64 million">
   <part label="raised the bill from 64 million" start="1825" end="1856"/>
  </contributor>
 </scu>
 <scu uid="13" label="The bridge reopened in April 2024">
  <contributor label="The bridge reopened in April 2024">
   <part label="The bridge reopened in April 2024" start="555" end="588"/>
  </contributor>
  <contributor label="Traffic returned in April 2024">
   <part label="Traffic returned in April 2024" start="1268" end="1298"/>
  </contributor>
  <contributor label="the bridge reopened in April 2024">
   <part label="the bridge reopened in April 2024" start="2462" end="2495"/>
  </contributor>
 </scu>
 <scu uid="14" label="Independent bridge inspections are now required">
  <contributor label="A new law requires independent bridge inspections every two years">
   <part label="A new law requires independent bridge inspections every two years" start="612" end="677"/>
  </contributor>
  <contributor label="The province now requires outside inspections of major bridges">
   <part label="The province now requires outside inspections of major bridges" start="1879" end="1941"/>
  </contributor>
  <contributor label="Lawmakers ordered independent checks on all large bridges">
   <part label="Lawmakers ordered independent checks on all large bridges" start="2536" end="2593"/>
  </contributor>
 </scu>
 <scu uid="15" label="The closure began in March 2023">
  <contributor label="in March 2023">
   <part label="in March 2023" start="70" end="83"/>
  </contributor>
  <contributor label="On March 6, 2023">
   <part label="On March 6, 2023" start="1365" end="1381"/>
  </contributor>
 </scu>
 <scu uid="16" label="The reason for postponing inspections was to save money">
  <contributor label="to save money">
   <part label="to save money" start="246" end="259"/>
  </contributor>
  <contributor label="to cut costs">
   <part label="to cut costs" start="1585" end="1597"/>
  </contributor>
 </scu>
 <scu uid="17" label="The bridge carried 42,000 vehicles a day">
  <contributor label="42,000...that crossed daily">
   <part label="42,000" start="288" end="294"/>
   <part label="that crossed daily" start="304" end="322"/>
  </contributor>
  <contributor label="The bridge had carried 42,000 vehicles a day">
   <part label="The bridge had carried 42,000 vehicles a day" start="2198" end="2242"/>
  </contributor>
 </scu>
 <scu uid="18" label="Ambulances were delayed">
  <contributor label="ambulances were delayed">
   <part label="ambulances were delayed" start="404" end="427"/>
  </contributor>
  <contributor label="added 11 minutes to ambulance journeys">
   <part label="added 11 minutes to ambulance journeys" start="1660" end="1698"/>
  </contributor>
 </scu>
 <scu uid="19" label="The province gave businesses financial aid">
  <contributor label="the province gave businesses grants">
   <part label="the province gave businesses grants" start="460" end="495"/>
  </contributor>
  <contributor label="provincial aid of 12 million crowns">
   <part label="provincial aid of 12 million crowns" start="969" end="1004"/>
  </contributor>
 </scu>
 <scu uid="20" label="Drivers now pay a toll">
  <contributor label="with a two-crown toll">
   <part label="with a two-crown toll" start="589" end="610"/>
  </contributor>
  <contributor label="drivers now pay tolls">
   <part label="drivers now pay tolls" start="1304" end="1325"/>
  </contributor>
 </scu>
 <scu uid="21" label="The closure lasted 13 months">
  <contributor label="for 13 months">
   <part label="for 13 months" start="804" end="817"/>
  </contributor>
  <contributor label="for over a year">
   <part label="for over a year" start="2027" end="2042"/>
  </contributor>
 </scu>
 <scu uid="22" label="An inquiry assigned blame">
  <contributor label="An inquiry blamed">
   <part label="An inquiry blamed" start="1006" end="1023"/>
  </contributor>
  <contributor label="a critical inquiry">
   <part label="a critical inquiry" start="2178" end="2196"/>
  </contributor>
 </scu>
 <scu uid="23" label="The bridge is the city's only road across the river">
  <contributor label="only road across the Veldra River">
   <part label="only road across the Veldra River" start="769" end="802"/>
  </contributor>
 </scu>
 <scu uid="24" label="Extra trains ran">
  <contributor label="extra trains">
   <part label="extra trains" start="890" end="902"/>
  </contributor>
 </scu>
 <scu uid="25" label="Forty-six businesses closed">
  <contributor label="46 businesses closed">
   <part label="46 businesses closed" start="940" end="960"/>
  </contributor>
 </scu>
 <scu uid="26" label="Halvik &amp; Strome made the repairs">
  <contributor label="Halvik &amp; Strome">
   <part label="Halvik &amp; Strome" start="1185" end="1200"/>
  </contributor>
 </scu>
 <scu uid="27" label="The bridge was 58 years old">
  <contributor label="58-year-old">
   <part label="58-year-old" start="1387" end="1398"/>
  </contributor>
 </scu>
 <scu uid="28" label="Further corrosion delayed the repairs">
  <contributor label="Further corrosion delayed the repairs">
   <part label="Further corrosion delayed the repairs" start="1783" end="1820"/>
  </contributor>
 </scu>
 <scu uid="29" label="The local economy lost 150 million crowns">
  <contributor label="the economy suffered losses of 150 million crowns">
   <part label="the economy suffered losses of 150 million crowns" start="2323" end="2372"/>
  </contributor>
 </scu>
 <scu uid="30" label="Sensors now detect breaking wires">
  <contributor label="with sensors to detect breaking wires">
   <part label="with sensors to detect breaking wires" start="2497" end="2534"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>The Ostrel Bridge in Dunmarrow was closed to all traffic on March 6 after inspectors found corroded and broken wires in its main cables. Drivers must now make a 35-kilometer detour through Pellam Cross. He resigned within hours of its publication. The inquiry said that the Dunmarrow Crossings Authority had ignored a 2016 warning from engineers and had twice postponed inspections to save money. Repairs to the corroded cables cost 91 million crowns, against an original estimate of 64 million. Buses, cyclists and pedestrians will be exempt.</line>
 </text>
 <peerscu uid="1" label="(4) The Ostrel Bridge was closed">
  <contributor label="The Ostrel Bridge...was closed to all traffic">
   <part label="The Ostrel Bridge" start="0" end="17"/>
   <part label="was closed to all traffic" start="31" end="56"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="(4) The bridge's cables were corroded">
  <contributor label="inspectors found corroded and broken wires in its main cables">
   <part label="inspectors found corroded and broken wires in its main cables" start="74" end="135"/>
  </contributor>
  <contributor label="the corroded cables">
   <part label="the corroded cables" start="408" end="427"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="(4) Inspections had been postponed">
  <contributor label="had twice postponed inspections">
   <part label="had twice postponed inspections" start="350" end="381"/>
  </contributor>
 </peerscu>
 <peerscu uid="4" label="(4) Traffic had to make a detour">
  <contributor label="Drivers must now make a 35-kilometer detour through Pellam Cross">
   <part label="Drivers must now make a 35-kilometer detour through Pellam Cross" start="137" end="201"/>
  </contributor>
 </peerscu>
 <peerscu uid="5" label="(4) Local shops lost trade">
 </peerscu>
 <peerscu uid="6" label="(4) Free ferries crossed the river">
 </peerscu>
 <peerscu uid="7" label="(4) Repairs cost 91 million crowns">
  <contributor label="Repairs...cost 91 million crowns">
   <part label="Repairs" start="397" end="404"/>
   <part label="cost 91 million crowns" start="428" end="450"/>
  </contributor>
 </peerscu>
 <peerscu uid="8" label="(3) The bridge is in Dunmarrow">
  <contributor label="in Dunmarrow">
   <part label="in Dunmarrow" start="18" end="30"/>
  </contributor>
 </peerscu>
 <peerscu uid="9" label="(3) Salty water had leaked into the cables">
 </peerscu>
 <peerscu uid="10" label="(3) The authority was warned in 2016">
  <contributor label="the Dunmarrow Crossings Authority had ignored a 2016 warning from engineers">
   <part label="the Dunmarrow Crossings Authority had ignored a 2016 warning from engineers" start="270" end="345"/>
  </contributor>
 </peerscu>
 <peerscu uid="11" label="(3) The authority's director resigned">
 </peerscu>
 <peerscu uid="12" label="(3) Repairs cost more than the estimate of 64 million crowns">
  <contributor label="against an original estimate of 64 million">
   <part label="against an original estimate of 64 million" start="452" end="494"/>
  </contributor>
 </peerscu>
 <peerscu uid="13" label="(3) The bridge reopened in April 2024">
 </peerscu>
 <peerscu uid="14" label="(3) Independent bridge inspections are now required">
 </peerscu>
 <peerscu uid="15" label="(2) The closure began in March 2023">
  <contributor label="on March 6">
   <part label="on March 6" start="57" end="67"/>
  </contributor>
 </peerscu>
 <peerscu uid="16" label="(2) The reason for postponing inspections was to save money">
  <contributor label="to save money">
   <part label="to save money" start="382" end="395"/>
  </contributor>
 </peerscu>
 <peerscu uid="17" label="(2) The bridge carried 42,000 vehicles a day">
 </peerscu>
 <peerscu uid="18" label="(2) Ambulances were delayed">
 </peerscu>
 <peerscu uid="19" label="(2) The province gave businesses financial aid">
 </peerscu>
 <peerscu uid="20" label="(2) Drivers now pay a toll">
 </peerscu>
 <peerscu uid="21" label="(2) The closure lasted 13 months">
 </peerscu>
 <peerscu uid="22" label="(2) An inquiry assigned blame">
  <contributor label="The inquiry said">
   <part label="The inquiry said" start="248" end="264"/>
  </contributor>
 </peerscu>
 <peerscu uid="23" label="(1) The bridge is the city's only road across the river">
 </peerscu>
 <peerscu uid="24" label="(1) Extra trains ran">
 </peerscu>
 <peerscu uid="25" label="(1) Forty-six businesses closed">
 </peerscu>
 <peerscu uid="26" label="(1) Halvik &amp; Strome made the repairs">
 </peerscu>
 <peerscu uid="27" label="(1) The bridge was 58 years old">
 </peerscu>
 <peerscu uid="28" label="(1) Further corrosion delayed the repairs">
 </peerscu>
 <peerscu uid="29" label="(1) The local economy lost 150 million crowns">
 </peerscu>
 <peerscu uid="30" label="(1) Sensors now detect breaking wires">
 </peerscu>
 <peerscu uid="0" label="Non-matching units">
  <contributor label="He resigned within hours of its publication">
   <part label="He resigned within hours of its publication" start="203" end="246"/>
  </contributor>
  <contributor label="Buses, cyclists and pedestrians will be exempt">
   <part label="Buses, cyclists and pedestrians will be exempt" start="496" end="542"/>
  </contributor>
 </peerscu>
</annotation>
</peerAnnotation>
