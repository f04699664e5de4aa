<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
 <image source="tiles.png" width="256" height="256"/>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="112">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="113">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="114">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="115">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="116">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="117">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="128">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="129">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="130">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="131" type="crate"/>
 <tile id="132" type="spikes"/>
 <tile id="133" type="coin">
  <animation>
   <frame tileid="133" duration="220"/>
   <frame tileid="134" duration="80"/>
   <frame tileid="135" duration="80"/>
   <frame tileid="136" duration="80"/>
   <frame tileid="137" duration="80"/>
   <frame tileid="138" duration="80"/>
  </animation>
 </tile>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="110"/>
   <frame tileid="140" duration="110"/>
   <frame tileid="141" duration="110"/>
   <frame tileid="142" duration="110"/>
  </animation>
 </tile>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="500"/>
   <frame tileid="145" duration="500"/>
   <frame tileid="144" duration="400"/>
   <frame tileid="146" duration="120"/>
   <frame tileid="145" duration="500"/>
   <frame tileid="147" duration="260"/>
   <frame tileid="144" duration="160"/>
   <frame tileid="147" duration="260"/>
   <frame tileid="145" duration="500"/>
  </animation>
 </tile>
 <tile id="148">
  <animation>
   <frame tileid="148" duration="350"/>
   <frame tileid="149" duration="350"/>
  </animation>
 </tile>
 <tile id="150">
  <animation>
   <frame tileid="150" duration="110"/>
   <frame tileid="151" duration="110"/>
   <frame tileid="152" duration="110"/>
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="110"/>
   <frame tileid="185" duration="110"/>
   <frame tileid="186" duration="110"/>
   <frame tileid="187" duration="110"/>
  </animation>
 </tile>
 <tile id="188">
  <animation>
   <frame tileid="188" duration="110"/>
   <frame tileid="189" duration="110"/>
   <frame tileid="190" duration="110"/>
   <frame tileid="191" duration="110"/>
  </animation>
 </tile>
</tileset>
