<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="64" tileheight="64" tilecount="12" columns="4">
 <image source="art/tiles.png" width="256" height="192"/>
 <tile id="6">
  <properties>
   <property name="height" type="float" value="0.4"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="height" type="float" value="2"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="door" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="thin" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
