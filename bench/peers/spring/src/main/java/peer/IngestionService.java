package peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.HttpStatus;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Takes a record, waits for Kafka to confirm it, notes it in Redis as its source's latest, and
/// replies.
@SpringBootApplication
@RestController
public class IngestionService {
  record Submission(String source, JsonNode payload) {}

  record Envelope(UUID recordId, String source, Instant ingestedAt, JsonNode payload) {}

  record Receipt(int accepted, List<UUID> recordIds) {}

  private final KafkaTemplate<String, byte[]> kafka;
  private final StringRedisTemplate redis;
  private final JsonMapper json;

  IngestionService(KafkaTemplate<String, byte[]> kafka, StringRedisTemplate redis, JsonMapper json) {
    this.kafka = kafka;
    this.redis = redis;
    this.json = json;
  }

  public static void main(String[] arguments) {
    SpringApplication.run(IngestionService.class, arguments);
    System.out.println("ready");
  }

  @PostMapping("/api/ingestion")
  @ResponseStatus(HttpStatus.ACCEPTED)
  Receipt ingest(@RequestBody Submission submission) {
    var source = submission.source();
    if (source == null || source.isBlank()) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "A record needs a source.");
    }
    var id = UUID.randomUUID();
    var message =
        json.writeValueAsBytes(new Envelope(id, source, Instant.now(), submission.payload()));
    kafka.send("raw-data-ingested", source, message).join();
    redis.opsForValue().set("latest:" + source, new String(message, UTF_8), Duration.ofMinutes(30));
    return new Receipt(1, List.of(id));
  }

  /// Lets one warm process be measured at several settings.
  @PostMapping("/linger/{millis}")
  void linger(@PathVariable int millis) {
    kafka.getProducerFactory().updateConfigs(Map.of("linger.ms", millis));
    kafka.getProducerFactory().reset();
  }
}
