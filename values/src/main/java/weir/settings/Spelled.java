package weir.settings;

/// A number or boolean together with its spelling, so that `007` can be read as text or as 7.
public record Spelled(String text, Object value) {}
