package weir.catalog.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import weir.concurrent.VirtualThreads;
import weir.testing.RealServers;

class PostgresCatalogTest {
  @RepeatedTest(3)
  void nodesThatStartTogetherMakeOneCatalog() {
    var url = RealServers.postgres();
    var starts =
        IntStream.range(0, 6)
            .mapToObj(_ ->
                VirtualThreads.call(() -> {
                  try (var catalog = PostgresCatalog.connect(url)) {
                    return catalog.id();
                  }
                }))
            .toList();

    assertThat(starts.stream().map(CompletableFuture::join).distinct()).hasSize(1);
  }
}
