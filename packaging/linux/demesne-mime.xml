<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-demesne">
    <comment>Demesne campaign</comment>
    <sub-class-of type="application/zip"/>
    <icon name="demesne"/>
    <glob pattern="*.demesne"/>
  </mime-type>
</mime-info>
