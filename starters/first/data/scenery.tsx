<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="128" tileheight="152" tilecount="5" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <properties>
   <property name="radius" type="float" value="0.15"/>
   <property name="shadow" type="float" value="0.7"/>
  </properties>
  <image width="128" height="152" source="art/cherry.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="radius" type="float" value="0.15"/>
   <property name="shadow" type="float" value="0.7"/>
  </properties>
  <image width="128" height="152" source="art/maple.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="shadow" type="float" value="0.35"/>
  </properties>
  <image width="52" height="30" source="art/bush.png"/>
 </tile>
 <tile id="3">
  <image width="30" height="18" source="art/toadstools.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="radius" type="float" value="0.06"/>
   <property name="self_lit" type="bool" value="true"/>
  </properties>
  <image width="20" height="70" source="art/lantern.png"/>
 </tile>
</tileset>
