package weir.cli;

/// The exit codes of every command.
public final class Exit {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int MISUSE = 2;

  /// Done, but there are dead letters or a held delivery to look at.
  public static final int NEEDS_ATTENTION = 3;

  private Exit() {}
}
