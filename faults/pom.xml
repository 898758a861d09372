<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>weir</groupId>
    <artifactId>weir-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weir-faults</artifactId>
  <description>The fault harness. The build makes a short run, and faults/run a long one.</description>

  <dependencies>
    <dependency>
      <groupId>weir</groupId>
      <artifactId>weir-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>weir</groupId>
      <artifactId>weir-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <!-- The MongoDB driver's classes carry these annotations, and javac warns if it cannot read them. -->
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>weir-faults</finalName>
  </build>
</project>
