package weir.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static weir.query.Site.column;
import static weir.query.Site.path;
import static weir.query.Site.tree;

import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

interface ExportContract {
  Site site();

  /// Makes the store fail for the query role, for good.
  void breakStore() throws Exception;

  /// The CSV without the three columns that lead each row.
  private String payloadColumns(String source, String... parameters) {
    var reply = site().api().get(path("export", parameters) + "&format=csv&source=" + source);
    assertThat(reply.text()).startsWith("recordId,source,ingestedAt,");
    return reply.text().replaceAll("(?m)^(recordId|[0-9a-f-]{36}),[^,]*,[^,]*,", "");
  }

  @Test
  default void csvHasEveryFieldOfAnyRowUnderAHeadingOfItsOwn() {
    site()
        .ingest(
            "flat",
            """
            {"n":9007199254740993,"a":{"b":1,"c":null},"text":"é,\\"q\\"\\nz"}
            {"n":0.1234567890123456789,"a.b":2,"text":"","list":[1,{"x":"y"}]}
            {"source":"mine","a":{"c":{"d":true}},"empty":{}}
            """);

    assertThat(payloadColumns("flat"))
        .isEqualTo(
            """
            n,a.b,a.c.d,text,`a.b`,list,payload.source,empty
            9007199254740993,1,,"é,""q""
            z",,,,
            0.1234567890123456789,,,"",2,"[1,{""x"":""y""}]",,
            ,,true,,,,mine,{}
            """);
  }

  @Test
  default void textThatASpreadsheetWouldRunStaysText() {
    site()
        .ingest(
            "formulas",
            "{\"=h\":\"=1+1\",\"b\":\"+x\",\"c\":\"-x\",\"d\":\"@x\",\"e\":\" =x\",\"f\":-5,\"g\":\"a=b\"}");

    assertThat(payloadColumns("formulas"))
        .isEqualTo("'=h,b,c,d,e,f,g\n'=1+1,'+x,'-x,'@x,' =x,-5,a=b\n");
    assertThat(payloadColumns("formulas", "escape=false"))
        .isEqualTo("=h,b,c,d,e,f,g\n=1+1,+x,-x,@x, =x,-5,a=b\n");
    assertThat(site().ask("export", "source=formulas", "format=csv", "bom=true").text())
        .startsWith("\uFEFFrecordId,");
  }

  @Test
  default void fieldsChoosesWhatIsExported() {
    site().ingest("chosen", "{\"a\":{\"b\":1,\"c\":2},\"x,y\":3,\"o\":{\"k\":4},\"rest\":5}");

    assertThat(payloadColumns("chosen", "fields=`x,y`, a.b,absent", "fields=o"))
        .isEqualTo("\"x,y\",a.b,absent,o\n3,1,,\"{\"\"k\"\":4}\"\n");
    assertThat(site().json("export", "source=chosen", "fields=a.b,o,absent").get("payload"))
        .isEqualTo(tree("{\"a\":{\"b\":1},\"o\":{\"k\":4}}"));
  }

  @Test
  default void moreFieldsThanASpreadsheetHasColumnsAreRefusedBeforeAnyRow() {
    site()
        .ingest(
            "wide",
            IntStream.range(0, 17_000)
                .mapToObj("\"f%d\":1"::formatted)
                .collect(joining(",", "{", "}")));

    site().ask("export", "source=wide", "format=csv").expectProblem(422, "too_many_columns");
    assertThat(payloadColumns("wide", "fields=f16999")).isEqualTo("f16999\n1\n");
    assertThat(site().json("sources/wide/fields").get("truncated").asBoolean()).isTrue();
  }

  @Test
  default void anExportIsInOrderAcrossSourcesWhenAskedTo() {
    var b1 = site().ingest("sorted-b", "{\"n\":1}").getFirst();
    var a2 = site().ingest("sorted-a", "{\"n\":2}").getFirst();
    var b3 = site().ingest("sorted-b", "{\"n\":3}").getFirst();

    assertThat(exportedIds("source=sorted-*")).containsExactly(a2, b1, b3);
    assertThat(exportedIds("source=sorted-*", "order=asc")).containsExactly(b1, a2, b3);
    assertThat(exportedIds("source=sorted-*", "order=desc", "limit=2")).containsExactly(b3, a2);
    assertThat(exportedIds("source=sorted-*", "where=n > 3")).isEmpty();
    assertThat(exportedIds("source=" + site().largeSource(), "order=desc", "fields=n"))
        .hasSize(Site.LARGE_RECORDS)
        .doesNotHaveDuplicates();
  }

  private List<String> exportedIds(String... parameters) {
    return column(
        site().ask("export", parameters).text().lines().map(Site::tree).toList(), "recordId");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  default void aStoreThatFailsHalfwayBreaksTheConnectionAndFailsTheCommand() throws Exception {
    var command = site().command("query", site().largeSource(), "--all");
    try (var export = Site.open(site().api(), path("export", "source=" + site().largeSource()))) {
      assertThat(command.getInputStream().read()).isEqualTo('{');

      breakStore();

      assertThatIOException().isThrownBy(export::readAllBytes);
      command.getInputStream().transferTo(OutputStream.nullOutputStream());
      assertThat(command.waitFor()).isEqualTo(1);
    } finally {
      command.destroyForcibly();
    }
  }
}
