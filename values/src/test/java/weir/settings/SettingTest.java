package weir.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingTest {
  private enum Action {
    RETRY,
    DEAD_LETTER
  }

  @Test
  void readsScalarsThatArriveAsText() {
    var root =
        Setting.root(
            Map.of(
                "n",
                "4",
                "on",
                "TRUE",
                "wait",
                "1.5h",
                "size",
                "1MB",
                "rate",
                "600/m",
                "do",
                "dead-letter"),
            Map.of());

    assertThat(root.get("n").integer(1, 9)).contains(4);
    assertThat(root.get("on").bool()).contains(true);
    assertThat(root.get("wait").duration()).contains(Duration.ofMinutes(90));
    assertThat(root.get("size").size()).contains(1_000_000L);
    assertThat(root.get("rate").rate()).contains(new Rate(600, Duration.ofMinutes(1)));
    assertThat(root.get("do").choice(Action.class)).contains(Action.DEAD_LETTER);
    assertThat(root.mistakes()).isEmpty();
  }

  @Test
  void collectsEveryMistakeWithItsKeyAndASuggestion() {
    var root =
        Setting.root(Map.of("bulk", Map.of("max-recods", 5), "do", "rerty", "wait", 30), Map.of());
    root.get("url").required();
    root.get("bulk").get("max-records").integer(1, 9);
    root.get("do").choice(Action.class);
    root.get("wait").duration();

    assertThat(root.mistakes())
        .extracting(SettingMistake::key)
        .containsExactly("url", "do", "wait", "bulk.max-recods");
    assertThat(root.mistakes().toString()).contains("mean \"retry\"", "mean \"max-records\"");
  }

  @Test
  void aSecretIsTrimmedAndNeverShown() {
    var secret = Secret.of("Bearer ${WEIR_SECRET_A}", Map.of("WEIR_SECRET_A", "pa$1ss\r\n"));

    assertThat(secret.reveal()).isEqualTo("Bearer pa$1ss");
    assertThat(secret.revealVariables()).containsExactly("pa$1ss");
    assertThat(secret + secret.written()).doesNotContain("pa$1ss");
  }

  @Test
  void anUnsetSecretFailsOnlyWhenItIsUsedAndOtherVariablesAreRefused() {
    var root =
        Setting.root(Map.of("a", "${WEIR_SECRET_A}", "b", "${HOME}"), Map.of("HOME", "/home"));
    var unset = root.get("a").secret().orElseThrow();

    assertThat(root.get("b").secret()).isEmpty();
    assertThat(root.mistakes()).extracting(SettingMistake::key).containsExactly("b");
    assertThat(root.missingSecrets()).extracting(SettingMistake::key).containsExactly("a");
    assertThatThrownBy(unset::reveal).hasMessageContaining("WEIR_SECRET_A");
  }
}
