<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cat" tilewidth="36" tileheight="32" tilecount="4" columns="4" objectalignment="bottom">
 <image source="art/cat.png" width="144" height="32"/>
 <tile id="0">
  <properties>
   <property name="pivot" value="0.5 0.92"/>
   <property name="radius" type="float" value="0.14"/>
   <property name="shadow" type="float" value="0.14"/>
  </properties>
  <animation>
   <frame tileid="0" duration="260"/>
   <frame tileid="1" duration="260"/>
   <frame tileid="2" duration="260"/>
   <frame tileid="3" duration="260"/>
  </animation>
 </tile>
</tileset>
