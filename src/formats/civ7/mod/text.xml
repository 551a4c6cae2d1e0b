<?xml version="1.0" encoding="utf-8"?>
<Database>
  <EnglishText>
    <Replace Tag="{{tag}}_NAME"><Text>{{title}}</Text></Replace>
    <Replace Tag="{{tag}}_DESCRIPTION"><Text>{{description}}</Text></Replace>
  </EnglishText>
</Database>
