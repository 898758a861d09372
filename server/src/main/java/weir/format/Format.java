package weir.format;

/// How records are written down. JSON covers one value, an array of them, and one a line.
public enum Format {
  JSON,
  CSV
}
