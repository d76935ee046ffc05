<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="44" tileheight="46" tilecount="4" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <properties>
   <property name="self_lit" type="bool" value="true"/>
  </properties>
  <image width="18" height="24" source="art/lamp.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="radius" type="float" value="0.12"/>
   <property name="shadow" type="float" value="0.14"/>
  </properties>
  <image width="18" height="24" source="art/stool.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="radius" type="float" value="0.14"/>
   <property name="shadow" type="float" value="0.18"/>
  </properties>
  <image width="44" height="46" source="art/fern.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="hot_zone" type="float" value="0.1"/>
  </properties>
  <image width="22" height="12" source="art/sardine.png"/>
 </tile>
</tileset>
