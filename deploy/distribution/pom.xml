<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waystation</groupId>
    <artifactId>waystation-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>waystation-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The waystation command as an archive. Only the profile "release" builds it.</description>

  <properties>
    <unpublished>true</unpublished>
    <waystation.jar>${project.basedir}/../../cli/target/waystation.jar</waystation.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waystation</groupId>
      <artifactId>waystation-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>waystation-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <message>The JAR bundles a new library. Check its licence, then add it to deploy/distribution/NOTICE and to this list.</message>
              <includes>
                <include>dev.waystation</include>
                <include>at.yawk.lz4:lz4-java</include>
                <include>com.fasterxml.jackson.*</include>
                <include>com.nimbusds:nimbus-jose-jwt</include>
                <include>com.zaxxer:HikariCP</include>
                <include>info.picocli:picocli</include>
                <include>io.netty</include>
                <include>io.prometheus</include>
                <include>org.checkerframework:checker-qual</include>
                <include>org.jline:jline-terminal</include>
                <include>org.postgresql:postgresql</include>
                <include>org.slf4j:slf4j-api</include>
                <include>org.slf4j:slf4j-jdk14</include>
                <include>org.tomlj:tomlj</include>
                <include>org.xerial:sqlite-jdbc</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>completion</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-jar</argument>
                <argument>${waystation.jar}</argument>
                <argument>completion</argument>
              </arguments>
              <outputFile>${project.build.directory}/waystation.bash</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
