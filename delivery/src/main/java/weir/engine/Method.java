package weir.engine;

enum Method {
  POST,
  PUT,
  PATCH,
  DELETE
}
