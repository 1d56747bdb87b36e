<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waystation</groupId>
    <artifactId>waystation-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>waystation-examples</artifactId>
  <description>Programs that show the API in use.</description>

  <properties>
    <!-- An application: it may depend on anything. -->
    <enforcer.skip>true</enforcer.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-router-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-router-client</artifactId>
    </dependency>
  </dependencies>
</project>
