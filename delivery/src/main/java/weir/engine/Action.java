package weir.engine;

/// What a status tells the engine to do.
enum Action {
  DONE,
  DEAD_LETTER,
  RETRY,
  HOLD;

  static Action usualFor(int status) {
    return switch (status) {
      case 400, 409, 413, 422 -> DEAD_LETTER;
      case 408, 429 -> RETRY;
      default ->
          switch (status / 100) {
            case 2 -> DONE;
            case 3, 4 -> HOLD;
            default -> RETRY;
          };
    };
  }
}
