<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waystation</groupId>
    <artifactId>waystation-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>waystation-router-fleet</artifactId>
  <description>The directory that several routers share, on PostgreSQL.</description>

  <dependencies>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-router-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-files</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-test-postgres</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <includes>
                <include>dev.waystation:waystation-files</include>
                <include>dev.waystation:waystation-protocol</include>
                <include>dev.waystation:waystation-router-core</include>
                <include>at.yawk.lz4:lz4-java</include>
                <include>com.zaxxer:HikariCP</include>
                <include>org.slf4j:slf4j-api</include>
                <include>org.postgresql:postgresql</include>
                <include>org.checkerframework:checker-qual</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
