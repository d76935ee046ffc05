<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="gem" tilewidth="20" tileheight="26" tilecount="6" columns="6" objectalignment="bottom">
 <image source="art/gem.png" width="120" height="26"/>
 <tile id="0" type="gem">
  <properties>
   <property name="scale" type="float" value="0.8"/>
   <property name="self_lit" type="bool" value="true"/>
   <property name="z" type="float" value="0.2"/>
  </properties>
  <animation>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
  </animation>
 </tile>
</tileset>
