sources:
  sensor-*:
    description: Thermometers in the depot
    owner: facilities
    key: deviceId
    time: at
    steps:
      # One sensor sometimes writes 21,5. To get its dead
      # letters back, uncomment these two lines and replay.
      # - set:
      #     celsius: $replace($string(celsius), ",", ".")
      - cast: {celsius: number}
      - set:
          fahrenheit: $round(celsius * 1.8 + 32, 1)
  orders:
    description: Orders from the web shop
    owner: sales
    key: orderId
    steps:
      - require: quantity > 0
      - rename: {cents: unitCents}
      - set: {total: quantity * unitCents / 100}
      - mask: [customer.email]
  logs-web:
    description: Requests to the web shop
    owner: platform
    retention: 1h
    steps:
      - drop-if: path = "/healthz"
      - remove: [ip]
  alerts:
    description: Server errors that someone should see
    owner: platform

deliveries:
  warehouse:
    sources: [orders]
    url: http://slow-api/orders
    bulk: {url: http://slow-api/orders/bulk, max-records: 100}
    concurrency: 1
  pager:
    sources: [alerts]
    url: http://slow-api/pager
