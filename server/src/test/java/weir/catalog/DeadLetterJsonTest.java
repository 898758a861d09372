package weir.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.log.Topics;
import weir.record.Fate;
import weir.record.Limits;
import weir.record.Partition;
import weir.value.Bytes;

class DeadLetterJsonTest {
  @ParameterizedTest
  @ValueSource(ints = {10_000, 65_536, 1 << 20})
  void aMessageFitsItsTopicHoweverLongItsPartsAre(int maxBytes) {
    for (var character : List.of("\ud83d\ude00", "\0", "\"")) {
      var text = character.repeat(600_000);
      var name = "\ud83d\ude00".repeat(Limits.NAME_CHARACTERS);
      var original =
          new DeadLetter.Original(
              name,
              text,
              name,
              Instant.EPOCH,
              Topics.RAW,
              new Partition("t", 0).at(0),
              null,
              Bytes.of(new byte[2 << 20]),
              false);
      var failure =
          DeadLetter.Failure.of(new Fate.DeadLetter("code", text, text, text), Instant.EPOCH);

      assertThat(
              DeadLetterJson.message(new DeadLetter("id", null, original, failure), maxBytes)
                  .size())
          .isBetween(maxBytes - 100, maxBytes);
    }
  }
}
