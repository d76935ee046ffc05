<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="slime" tilewidth="42" tileheight="34" tilecount="6" columns="6" objectalignment="bottom">
 <image source="art/slime.png" width="252" height="34"/>
 <tile id="0" type="slime">
  <properties>
   <property name="shadow" type="float" value="0.25"/>
  </properties>
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="110"/>
  </animation>
 </tile>
</tileset>
