<?xml version="1.0" encoding="UTF-8"?>
<song xmlns="http://openlyrics.info/namespace/2009/song" version="0.9">
  <properties>
    <titles><title>Rei das Marés</title></titles>
    <authors><author>Grupo D</author></authors>
    <released>2004</released>
    <verseOrder>v1 c v2 c</verseOrder>
  </properties>
  <lyrics>
    <verse name="v1"><lines>Tu mandas nas marés e elas vêm<br/>Igual a Ti, Senhor, não vi ninguém</lines></verse>
    <verse name="v2"><lines>Os ipês se vestem para Te honrar<br/>E nós nos ajuntamos pra Te adorar</lines></verse>
    <verse name="c"><lines>Majestoso és, de norte a sul<br/>Tua glória enche o céu azul</lines></verse>
  </lyrics>
</song>
