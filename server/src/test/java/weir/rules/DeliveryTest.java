package weir.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

final class DeliveryTest {
  @Test
  void everyMistakeInADeliveryIsReportedWithItsLine() {
    var mistakes =
        Pipeline.check(
            """
            deliveries:
              crm:
                topic: pg contacts
                url: https://crm.example/{after.id
                bulk: {url: "https://crm.example/batch", max-record: 5}
              both:
                topic: a
                sources: [a]
                url: https://a.example
              late:
                sources: orders
                start: earliest
                url: https://a.example
            """);

    assertThat(mistakes).map(Mistake::line).containsExactlyInAnyOrder(3, 4, 5, 6, 12);
  }

  @Test
  void layoutAloneDoesNotMakeADeliveryAnother() {
    var flow = "deliveries: {a: {sources: [s-*], url: 'http://a.example/{id}', body: x}}";
    var block = "deliveries:\n a:\n  body: x\n  sources: s-*\n  url: http://a.example/{id}";

    assertThat(Pipeline.load(flow, Map.of(), Map.of()).deliveries())
        .hasSize(1)
        .isEqualTo(Pipeline.load(block, Map.of(), Map.of()).deliveries());
  }
}
