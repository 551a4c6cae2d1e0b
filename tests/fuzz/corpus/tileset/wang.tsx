<tileset tilewidth="2" tileheight="2" tilecount="4" columns="2">
<wangsets><wangset name="Ground" type="corner">
<wangcolor name="Sand" color="#ffff00"/><wangcolor name="Stone" color="#808080" probability="0.5"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
<wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
<wangtile tileid="2" wangid="0,1,0,1,0,2,0,2"/>
<wangtile tileid="3" wangid="0,2,0,2,0,1,0,1"/>
</wangset></wangsets>
</tileset>
