<?xml version="1.0" encoding="utf-8"?>
<Database>
  <Maps>
    <Row File="{{{id}}}maps/mapgen.js" Name="{{tag}}_NAME" Description="{{tag}}_DESCRIPTION" SortIndex="900"/>
  </Maps>
  <SupportedValuesByMap>
    <Row Map="{{{id}}}maps/mapgen.js" Domain="StandardMapSizes" Value="{{size}}"/>
    <Row Map="{{{id}}}maps/mapgen.js" Domain="DistantLandsMapSizes" Value="{{size}}"/>
    <Row Map="{{{id}}}maps/mapgen.js" Domain="StandardMapStartPositions" Value="START_POSITION_STANDARD"/>
  </SupportedValuesByMap>
  <UnsupportedValuesByAge>
    <Row AgeType="AGE_EXPLORATION" Domain="StandardMaps" Value="{{{id}}}maps/mapgen.js"/>
    <Row AgeType="AGE_MODERN" Domain="StandardMaps" Value="{{{id}}}maps/mapgen.js"/>
  </UnsupportedValuesByAge>
  <ParameterDependencies>
    <Row ParameterID="MapSeaLevel" ConfigurationGroup="Map" ConfigurationKey="MapScript" Operator="NotEquals" ConfigurationValue="{{{id}}}maps/mapgen.js"/>
  </ParameterDependencies>
</Database>
