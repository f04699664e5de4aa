<tileset name="set" tilewidth="4" tileheight="4" margin="1" spacing="1" objectalignment="center">
 <tileoffset x="1" y="1"/><image source="tiles.png"/>
 <tile id="0" type="wall">
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
  <objectgroup><object x="1" width="2" height="2"><ellipse/></object><object template="thing"/></objectgroup>
 </tile>
</tileset>
