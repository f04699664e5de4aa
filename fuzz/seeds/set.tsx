<tileset name="set" tilewidth="4" tileheight="4" margin="1" spacing="1" objectalignment="center">
 <tileoffset x="1" y="1"/><image source="tiles.png"/>
 <tile id="0" type="wall">
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
  <objectgroup><object x="1" width="2" height="2"><ellipse/></object><object template="thing"/></objectgroup>
 </tile>
 <transformations hflip="1" rotate="1"/>
 <wangsets>
  <wangset name="Land" type="corner"><wangcolor name="Grass" tile="3" probability="1"/><wangcolor name="Sea"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,1,0,1"/></wangset>
  <wangset name="Road" type="mixed"><wangcolor name="Road" tile="4"/><wangtile tileid="2" wangid="1,0,0,0,1,0,0,0"/></wangset>
 </wangsets>
</tileset>
