<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-polhode">
    <comment>Polhode scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="polhode"/>
    <glob pattern="*.polhode"/>
  </mime-type>
</mime-info>
