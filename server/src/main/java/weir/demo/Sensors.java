package weir.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import weir.value.Json;

/// Thermometers that follow the time of day. One now and then writes a decimal comma.
record Sensors(Random random) {
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration PAST_STEP = Duration.ofMinutes(5);

  private record Device(String source, String id, double mean, double swing, boolean faulty) {}

  private static final List<Device> DEVICES =
      List.of(
          new Device("sensor-hall", "hall-north", 19.0, 1.5, false),
          new Device("sensor-hall", "hall-south", 22.0, 3.5, true),
          new Device("sensor-hall", "hall-dock", 14.5, 5.0, false),
          new Device("sensor-cold-room", "shelf-top", 4.6, 0.6, false),
          new Device("sensor-cold-room", "shelf-low", 3.2, 0.3, false),
          new Device("sensor-roof", "mast", 9.0, 7.0, false));

  List<Sample> dayBefore(Instant now) {
    return Stream.iterate(now.minus(DAY), now::isAfter, at -> at.plus(PAST_STEP))
        .flatMap(at -> readings(at).stream())
        .toList();
  }

  List<Sample> readings(Instant at) {
    return DEVICES.stream().map(device -> reading(device, at)).toList();
  }

  private Sample reading(Device device, Instant at) {
    // From -1 in the small hours to 1 in the afternoon.
    double warmth =
        Math.sin(2 * Math.PI * ((double) at.getEpochSecond() / DAY.toSeconds() - 0.375));
    double celsius = tenths(device.mean + device.swing * warmth + random.nextGaussian(0, 0.15));
    boolean garbled = device.faulty && random.nextInt(20) == 0;
    return new Sample(
        device.source,
        Json.object(
            "deviceId",
            device.id,
            "at",
            at,
            "celsius",
            garbled ? Double.toString(celsius).replace('.', ',') : celsius,
            "humidity",
            tenths(85 - 1.8 * celsius + random.nextGaussian(0, 0.5))));
  }

  private static double tenths(double value) {
    return Math.round(value * 10) / 10.0;
  }
}
