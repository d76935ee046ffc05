<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="144" tileheight="128" tilecount="25" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="cutter" x="0" y="0" width="64" height="40">
  <image source="../art/cutter.png" width="1152" height="320"/>
 </tile>
 <tile id="1" type="riveter" x="0" y="0" width="64" height="64">
  <image source="../art/riveter.png" width="1152" height="512"/>
 </tile>
 <tile id="2" type="welder" x="0" y="0" width="56" height="48">
  <image source="../art/welder.png" width="1008" height="384"/>
 </tile>
 <tile id="3" type="ladler" x="0" y="0" width="96" height="88">
  <image source="../art/ladler.png" width="1728" height="704"/>
 </tile>
 <tile id="4" type="foreman" x="0" y="0" width="144" height="128">
  <image source="../art/foreman.png" width="2592" height="1024"/>
 </tile>
 <tile id="5" type="health">
  <image source="../art/health.png" width="32" height="32"/>
 </tile>
 <tile id="6" type="armour">
  <image source="../art/armour.png" width="32" height="32"/>
 </tile>
 <tile id="7" type="ammo_rivets">
  <image source="../art/ammo_rivets.png" width="32" height="32"/>
 </tile>
 <tile id="8" type="ammo_shells">
  <image source="../art/ammo_shells.png" width="32" height="32"/>
 </tile>
 <tile id="9" type="ammo_slag">
  <image source="../art/ammo_slag.png" width="32" height="32"/>
 </tile>
 <tile id="10" type="pickup_scatter">
  <image source="../art/pickup_scatter.png" width="48" height="32"/>
 </tile>
 <tile id="11" type="pickup_slag">
  <image source="../art/pickup_slag.png" width="48" height="32"/>
 </tile>
 <tile id="12" type="key_red">
  <image source="../art/key_red.png" width="32" height="32"/>
 </tile>
 <tile id="13" type="key_blue">
  <image source="../art/key_blue.png" width="32" height="32"/>
 </tile>
 <tile id="14" type="key_yellow">
  <image source="../art/key_yellow.png" width="32" height="32"/>
 </tile>
 <tile id="15" type="lamp_hanging" x="0" y="0" width="32" height="32">
  <image source="../art/lamp_hanging.png" width="64" height="32"/>
 </tile>
 <tile id="16" type="lamp_standing" x="0" y="0" width="32" height="64">
  <image source="../art/lamp_standing.png" width="64" height="64"/>
 </tile>
 <tile id="17" type="drum" x="0" y="0" width="32" height="40">
  <image source="../art/drum.png" width="64" height="40"/>
 </tile>
 <tile id="18" type="anvil">
  <properties>
   <property name="radius" type="float" value="0.25"/>
   <property name="shadow" type="float" value="0.3"/>
  </properties>
  <image source="../art/anvil.png" width="48" height="32"/>
 </tile>
 <tile id="19" type="ingots">
  <properties>
   <property name="radius" type="float" value="0.28"/>
   <property name="shadow" type="float" value="0.33"/>
  </properties>
  <image source="../art/ingots.png" width="48" height="32"/>
 </tile>
 <tile id="20" type="scrap">
  <properties>
   <property name="radius" type="float" value="0.3"/>
   <property name="shadow" type="float" value="0.35"/>
  </properties>
  <image source="../art/scrap.png" width="64" height="32"/>
 </tile>
 <tile id="21" type="bottles">
  <properties>
   <property name="radius" type="float" value="0.2"/>
   <property name="shadow" type="float" value="0.25"/>
  </properties>
  <image source="../art/bottles.png" width="32" height="48"/>
 </tile>
 <tile id="22" type="crucible">
  <properties>
   <property name="radius" type="float" value="0.3"/>
   <property name="shadow" type="float" value="0.35"/>
  </properties>
  <image source="../art/crucible.png" width="48" height="48"/>
 </tile>
 <tile id="23" type="valve">
  <properties>
   <property name="radius" type="float" value="0.18"/>
   <property name="shadow" type="float" value="0.23"/>
  </properties>
  <image source="../art/valve.png" width="32" height="48"/>
 </tile>
 <tile id="24" type="chain">
  <image source="../art/chain.png" width="16" height="64"/>
 </tile>
</tileset>
