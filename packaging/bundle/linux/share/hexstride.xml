<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexstride">
    <comment>Hexstride game</comment>
    <sub-class-of type="application/zip"/>
    <icon name="hexstride"/>
    <glob pattern="*.hexstride"/>
  </mime-type>
</mime-info>
