package weir.settings;

import java.time.Duration;

/// At most `count` times in each `period`.
public record Rate(long count, Duration period) {}
