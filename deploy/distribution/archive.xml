<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../../bin/waystation</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../../bin/waystation.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${waystation.jar}</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>target/waystation.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
    <file>
      <source>../../router-client-web/target/web/waystation.js</source>
      <outputDirectory>web</outputDirectory>
    </file>
    <file>
      <source>../../router-client-web/src/main/typescript/waystation.d.ts</source>
      <outputDirectory>web</outputDirectory>
    </file>
    <file>
      <source>../../LICENSE</source>
    </file>
    <file>
      <source>NOTICE</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>../../bin/lib</directory>
      <outputDirectory>bin/lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../../examples/web</directory>
      <outputDirectory>web</outputDirectory>
      <excludes>
        <exclude>waystation.*</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <!-- The licences and notices that the bundled libraries carry in their own JARs. -->
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.waystation:*</exclude>
      </excludes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/**/*LICENSE*</include>
          <include>META-INF/**/*NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
