sources:
  sensor-*:
    description: Temperature sensors
    owner: facilities
    key: deviceId
    time: at
    retention: 90d
    indexes: [deviceId]
    steps:
      - rename: {temp: celsius} # older firmware says temp, and sends it as text
      - cast:
          celsius: number
          at: {type: timestamp, zone: Europe/Madrid}
      - drop-if: status = "test"
      - require: celsius > -273.15
      - set:
          fahrenheit: $round(celsius * 1.8 + 32, 1)
      - lookup: {table: devices, by: deviceId, into: device}
      - mask: [operatorEmail]
      - remove: [debug]
