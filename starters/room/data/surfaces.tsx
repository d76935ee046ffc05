<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="surfaces" tilewidth="128" tileheight="88" tilecount="4" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="128" height="88" source="art/rug.png"/>
 </tile>
 <tile id="1">
  <image width="42" height="70" source="art/door.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="self_lit" type="bool" value="true"/>
  </properties>
  <image width="56" height="44" source="art/window.png"/>
 </tile>
 <tile id="3">
  <image width="17" height="17" source="art/clock.png"/>
 </tile>
</tileset>
