# Two servers, a runtime and their store. The project's countersign.yaml must say `store: ${STORE_URL}`.
x-countersign: &countersign
  build: .
  restart: unless-stopped
  stop_grace_period: 60s
  volumes: ["${PROJECT_DIR:?the project folder}:/project:ro"]
  environment:
    STORE_URL: postgres://countersign:${STORE_PASSWORD:?letters and digits}@store/countersign
    COUNTERSIGN_SECRET: ${COUNTERSIGN_SECRET:?at least 32 random characters}
  depends_on:
    store: { condition: service_healthy }

services:
  server:
    <<: *countersign
    deploy: { replicas: 2 }
    ports: ["127.0.0.1:4300-4301:4300"]

  runtime:
    <<: *countersign
    command: [runtime]

  store:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${STORE_PASSWORD}
    volumes: ["store:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
      interval: 2s
      retries: 30

volumes:
  store:
