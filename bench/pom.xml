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
  <artifactId>weir-bench</artifactId>
  <description>Side-by-side benchmarks. The build compiles them, and bench/run runs them.</description>

  <dependencies>
    <dependency>
      <!-- For its drivers, so that Weir and the baselines use the same versions. -->
      <groupId>weir</groupId>
      <artifactId>weir-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The MongoDB driver's classes carry these annotations, and javac warns if it cannot read them. -->
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>weir-bench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeGroupIds>com.microsoft.playwright,com.google.code.gson,org.opentest4j</includeGroupIds>
              <outputFile>${project.build.directory}/browser.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
