package weir.format;

/// What every filled cell of a CSV column is.
enum ColumnType {
  TEXT,
  BOOLEAN,
  POINT_NUMBER,
  COMMA_NUMBER
}
