<?xml version="1.0" encoding="utf-8"?>
<Database>
  <MapIslandBehavior>
    <Row MapType="{{tag}}_NAME" AgeType="AGE_EXPLORATION" ResourceClassType="RESOURCECLASS_TREASURE"/>
  </MapIslandBehavior>
</Database>
