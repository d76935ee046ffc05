<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fire" tilewidth="26" tileheight="28" tilecount="8" columns="8" objectalignment="bottom">
 <image source="art/fire.png" width="208" height="28"/>
 <tile id="0">
  <properties>
   <property name="click_through" type="bool" value="true"/>
   <property name="self_lit" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="6" duration="90"/>
   <frame tileid="7" duration="90"/>
  </animation>
 </tile>
</tileset>
