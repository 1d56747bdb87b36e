<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waystation</groupId>
    <artifactId>waystation-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>waystation-router-client-web</artifactId>
  <description>Makes the client work in a browser when it is on TeaVM's class path. It has no API of its own.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <teavm.phase>prepare-package</teavm.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-router-client</artifactId>
    </dependency>
    <!-- A game brings its own TeaVM. -->
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-extension-spi</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- TeaVM's classes carry these, and javac warns without them. -->
      <groupId>org.jetbrains</groupId>
      <artifactId>annotations</artifactId>
      <version>17.0.0</version>
      <scope>provided</scope>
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
                <include>dev.waystation:waystation-router-client</include>
                <include>dev.waystation:waystation-protocol</include>
                <include>at.yawk.lz4:lz4-java</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
      <plugin>
        <!-- It also fails the build when the client comes to call something that a browser lacks. -->
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <executions>
          <execution>
            <id>es-module</id>
            <phase>${teavm.phase}</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <mainClass>dev.waystation.router.client.web.internal.esm.Exports</mainClass>
              <targetDirectory>${project.build.directory}/web</targetDirectory>
              <targetFileName>waystation.js</targetFileName>
              <jsModuleType>ES2015</jsModuleType>
              <!-- Otherwise an index that is out of bounds throws nothing. -->
              <strict>true</strict>
              <assertionsRemoved>true</assertionsRemoved>
              <optimizationLevel>ADVANCED</optimizationLevel>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A build that keeps the classes that were compiled before keeps their JavaScript too. -->
      <id>compiled</id>
      <activation>
        <property>
          <name>maven.main.skip</name>
        </property>
      </activation>
      <properties>
        <teavm.phase>none</teavm.phase>
      </properties>
    </profile>
  </profiles>
</project>
