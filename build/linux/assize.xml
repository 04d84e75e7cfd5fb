<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-assize">
    <comment>Assize benchmark</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="assize"/>
    <glob pattern="*.assize"/>
  </mime-type>
</mime-info>
