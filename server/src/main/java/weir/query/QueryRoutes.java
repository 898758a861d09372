package weir.query;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import weir.access.Keys;
import weir.cache.PageCache;
import weir.catalog.Catalog;
import weir.http.Route;
import weir.log.Log;
import weir.pipeline.PipelineVersions;
import weir.store.RecordStore;

/// All of `/api/query`.
///
/// @param stopping ends the tails, which a node that stops would otherwise wait for
public record QueryRoutes(
    RecordStore store,
    Catalog catalog,
    PageCache cache,
    Log log,
    PipelineVersions pipelines,
    Keys keys,
    InstantSource clock,
    BooleanSupplier stopping) {
  public List<Route> routes() {
    var lanes = Lanes.forThisMachine();
    var views = new Views(catalog.sources(), pipelines);
    var answers = new Answers(cache, catalog.id(), lanes.sending());
    var routes = new ArrayList<Route>();
    routes.add(new Pages(store, views, answers, lanes, clock).route());
    routes.add(new RecordLookup(store, catalog.deadLetters(), views, answers, lanes).route());
    routes.addAll(new SourceRoutes(catalog.sources(), store, views, answers, lanes).routes());
    routes.add(new Aggregates(store, views, answers, lanes, clock).route());
    routes.add(new Exports(store, views, lanes.exports(), clock).route());
    routes.add(new Tails(log, catalog.ledger(), store, keys, lanes.tails(), stopping).route());
    return routes;
  }
}
