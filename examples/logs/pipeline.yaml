# Point a log shipper at /api/ingestion/sources/logs-web?invalid=dead-letter
sources:
  logs-*:
    key: none # lines need no order, so let them spread over all workers
    time: at
    retention: 14d
    steps:
      - rename: {msg: message, timestamp: at}
      - default: {level: info}
      - set:
          level: $lowercase(level)
      - drop-if: level = "debug"
    schema:
      type: object
      required: [message]
      properties:
        level: {enum: [info, warn, error]}

  logs-web: # runs after the steps above
    indexes: [request.status]
    steps:
      - set:
          request: |
            $match(message, /^([A-Z]+) (\S+) (\d{3})$/, 1).{
              "method": groups[0], "path": groups[1], "status": $number(groups[2])
            }
      - drop-if: request.path = "/health"
      - mask: [clientIp]
