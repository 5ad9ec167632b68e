<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.runnel</groupId>
    <artifactId>runnel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>runnel-connectors</artifactId>
  <description>The parts that need a JVM.</description>

  <dependencies>
    <dependency>
      <groupId>dev.runnel</groupId>
      <artifactId>runnel-processors</artifactId>
    </dependency>
  </dependencies>
</project>
