<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.example</groupId>
    <artifactId>first-game</artifactId>
    <version>1</version>
  </parent>

  <artifactId>world</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-relay-transport</artifactId>
      <version>${waystation.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-router-service</artifactId>
      <version>${waystation.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
