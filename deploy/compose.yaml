# Weir as three services on the four servers. docs/containers.md says how to use it.
name: weir

x-weir: &weir
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 40s

x-settings: &settings
  WEIR_ADMIN_KEY: ${WEIR_ADMIN_KEY:?set it to the first API key}
  WEIR_KAFKA: kafka:9092
  WEIR_REDIS: redis://redis:6379
  WEIR_POSTGRES: postgresql://weir:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres:5432/weir

x-healthy: &healthy
  condition: service_healthy

x-probe: &probe
  interval: 10s
  timeout: 10s
  start_period: 90s

services:
  ingestion:
    <<: *weir
    environment:
      <<: *settings
      WEIR_ROLES: ingestion
    ports: ["127.0.0.1:8080:8080"]
    depends_on: {kafka: *healthy, redis: *healthy, postgres: *healthy}

  processing:
    <<: *weir
    environment:
      <<: *settings
      WEIR_ROLES: processing,delivery
      WEIR_MONGODB: mongodb://mongodb:27017
    depends_on: &all-servers {kafka: *healthy, redis: *healthy, postgres: *healthy, mongodb: *healthy}

  query:
    <<: *weir
    environment:
      <<: *settings
      WEIR_ROLES: query
      WEIR_MONGODB: mongodb://mongodb:27017
    ports: ["127.0.0.1:8081:8080"]
    depends_on: *all-servers

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # With no replica to fall back on, the broker must sync before it confirms.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, ": <>/dev/tcp/kafka/9092"]

  redis:
    image: redis:8
    restart: unless-stopped
    # All that Weir keeps here may be forgotten.
    command: [redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      <<: *probe
      test: [CMD, redis-cli, ping]

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: weir
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, weir]

  mongodb:
    image: mongo:8.0
    restart: unless-stopped
    volumes: ["mongodb:/data/db"]
    healthcheck:
      <<: *probe
      test: [CMD, mongosh, --quiet, --eval, "db.runCommand({ping: 1})"]

volumes:
  kafka:
  postgres:
  mongodb:
