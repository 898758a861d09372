import static java.nio.charset.StandardCharsets.US_ASCII;

// Finds how much a Weir on loopback takes, offers it twice that and then half, and prints a table.
// Usage: java bench/Overload.java PORT

static final int RECORDS = 1000;
static final int CLOSED_LOOP_CLIENTS = 16;

record Connection(Socket socket, InputStream in) {}

record Answer(int status, long nanos) {}

final Queue<Connection> idle = new ConcurrentLinkedQueue<>();
final byte[] request = request();
int port;

void main(String[] args) {
  port = Integer.parseInt(args[0]);
  IO.println("| Load | Offered, records/s | Accepted | 202: median, p99 | 429: median, p99 | Other |");
  IO.println("|---|---|---|---|---|---|");
  asFastAsAnswered(20);
  double capacity = report("All it takes", () -> asFastAsAnswered(10));
  report("Twice that", () -> onSchedule(2 * capacity, 25));
  report("Half, right after", () -> onSchedule(capacity / 2, 10));
}

Collection<Answer> asFastAsAnswered(int seconds) {
  var answers = new ConcurrentLinkedQueue<Answer>();
  long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
  try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
    for (int i = 0; i < CLOSED_LOOP_CLIENTS; i++) {
      clients.execute(() -> {
        while (System.nanoTime() - end < 0) {
          answers.add(post(System.nanoTime()));
        }
      });
    }
  }
  return answers;
}

/// Each request leaves when it is due, however many are unanswered, and is timed from then.
Collection<Answer> onSchedule(double perSecond, int seconds) {
  var answers = new ConcurrentLinkedQueue<Answer>();
  long start = System.nanoTime();
  try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
    for (int i = 0; i < perSecond * seconds; i++) {
      long due = start + (long) (i * 1e9 / perSecond);
      while (System.nanoTime() - due < 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      clients.execute(() -> answers.add(post(due)));
    }
  }
  return answers;
}

/// The status is 0 if the connection failed.
Answer post(long due) {
  try {
    var connection = idle.poll();
    if (connection == null) {
      var socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setSoTimeout(30_000);
      connection = new Connection(socket, new BufferedInputStream(socket.getInputStream()));
    }
    connection.socket.getOutputStream().write(request);
    int status = Integer.parseInt(line(connection.in).substring(9, 12));
    int length = 0;
    for (var header = line(connection.in); !header.isEmpty(); header = line(connection.in)) {
      if (header.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
        length = Integer.parseInt(header.substring(header.indexOf(':') + 1).strip());
      }
    }
    connection.in.skipNBytes(length);
    idle.add(connection);
    return new Answer(status, System.nanoTime() - due);
  } catch (IOException _) {
    return new Answer(0, System.nanoTime() - due);
  }
}

/// Returns the requests accepted each second.
double report(String load, Supplier<Collection<Answer>> phase) {
  long start = System.nanoTime();
  var answers = phase.get();
  double seconds = (System.nanoTime() - start) / 1e9;
  var accepted = millis(answers, 202);
  var refused = millis(answers, 429);
  IO.println(
      "| %s | %,.0f | %,.0f | %s | %s | %d |"
          .formatted(
              load,
              RECORDS * answers.size() / seconds,
              RECORDS * accepted.length / seconds,
              spread(accepted),
              spread(refused),
              answers.size() - accepted.length - refused.length));
  return accepted.length / seconds;
}

static double[] millis(Collection<Answer> answers, int status) {
  return answers.stream()
      .filter(answer -> answer.status == status)
      .mapToDouble(answer -> answer.nanos / 1e6)
      .sorted()
      .toArray();
}

static String spread(double[] sorted) {
  return sorted.length == 0
      ? "none"
      : "%.0f ms, %.0f ms".formatted(sorted[sorted.length / 2], sorted[sorted.length * 99 / 100]);
}

static String line(InputStream in) throws IOException {
  var line = new StringBuilder();
  for (int next = in.read(); next != '\n'; next = in.read()) {
    if (next < 0) {
      throw new EOFException();
    }
    line.append((char) next);
  }
  return line.toString().strip();
}

static byte[] request() {
  var random = new Random(1);
  var body = new StringBuilder();
  for (int i = 0; i < RECORDS; i++) {
    body.append(
        "{\"deviceId\":\"t-%d\",\"at\":%d,\"celsius\":%s,\"status\":\"ok\",\"trace\":\"%s\"}\n"
            .formatted(
                random.nextInt(500),
                1_767_225_600_000L + i,
                random.nextInt(4000) / 100.0,
                new UUID(random.nextLong(), random.nextLong())));
  }
  return ("POST /api/ingestion/sources/overload HTTP/1.1\r\nHost: localhost\r\n"
          + "Prefer: return=minimal\r\nContent-Length: %d\r\n\r\n%s".formatted(body.length(), body))
      .getBytes(US_ASCII);
}
