<!-- The harness's own clients keep quiet. The brokers that it starts are given a level. -->
<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d %level %logger{0} %msg%n%ex{1}</pattern></encoder>
  </appender>
  <root level="${log.level:-OFF}"><appender-ref ref="out"/></root>
</configuration>
