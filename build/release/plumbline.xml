<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-plumbline-network">
    <comment>Plumbline network</comment>
    <icon name="plumbline"/>
    <glob pattern="*.plnet"/>
    <glob pattern="*.plpkg"/>
  </mime-type>
</mime-info>
