<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <!-- One folder of jars, to be put in a folder on a worker's plugin.path. -->
  <id>plugin</id>
  <formats>
    <format>dir</format>
    <format>zip</format>
  </formats>
  <baseDirectory>weir-connect</baseDirectory>
  <files>
    <file>
      <source>${project.parent.basedir}/LICENSE</source>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
