<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="64" tileheight="64" tilecount="48" columns="8">
 <image source="../art/tiles.png" width="512" height="384"/>
 <tile id="0">
  <properties>
   <property name="char" value="b"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="char" value="n"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="char" value="k"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="char" value="c"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="char" value="g"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="char" value="x"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="char" value="p"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="char" value="t"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="char" value="v"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="char" value="f"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="char" value="o"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="char" value="s"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="char" value="u"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="char" value="i"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="close_sound" type="file" value="../sounds/door_close.ogg"/>
   <property name="door" value="slide"/>
   <property name="locked_sound" type="file" value="../sounds/locked.ogg"/>
   <property name="open_sound" type="file" value="../sounds/door_open.ogg"/>
   <property name="slides" value="both"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="close_sound" type="file" value="../sounds/door_close.ogg"/>
   <property name="door" value="rise"/>
   <property name="key" value="red"/>
   <property name="locked_sound" type="file" value="../sounds/locked.ogg"/>
   <property name="open_sound" type="file" value="../sounds/door_open.ogg"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="close_sound" type="file" value="../sounds/door_close.ogg"/>
   <property name="door" value="rise"/>
   <property name="key" value="blue"/>
   <property name="locked_sound" type="file" value="../sounds/locked.ogg"/>
   <property name="open_sound" type="file" value="../sounds/door_open.ogg"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="close_sound" type="file" value="../sounds/door_close.ogg"/>
   <property name="door" value="rise"/>
   <property name="key" value="yellow"/>
   <property name="locked_sound" type="file" value="../sounds/locked.ogg"/>
   <property name="open_sound" type="file" value="../sounds/door_open.ogg"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="close_sound" type="file" value="../sounds/door_close.ogg"/>
   <property name="door" value="slide"/>
   <property name="locked_sound" type="file" value="../sounds/locked.ogg"/>
   <property name="open_sound" type="file" value="../sounds/door_open.ogg"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="char" value="S"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="char" value="j"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="char" value="#"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="char" value="r"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="char" value="w"/>
   <property name="thin" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="char" value="h"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="char" value="L"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="char" value="l"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="burns" type="bool" value="true"/>
   <property name="char" value="m"/>
   <property name="paths_avoid" type="bool" value="true"/>
   <property name="self_lit" type="bool" value="true"/>
   <property name="texture_scale" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="40" duration="200"/>
   <frame tileid="41" duration="200"/>
   <frame tileid="42" duration="200"/>
   <frame tileid="43" duration="200"/>
  </animation>
 </tile>
</tileset>
