# `make deploy` writes .env beside this file and starts everything. See docs/operations.md.
name: qfsum

x-qfsum: &qfsum
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgresql://qfsum:${POSTGRES_PASSWORD:?run docker/make-env}@postgres/qfsum
    REDIS_URL: redis://:${REDIS_PASSWORD:?run docker/make-env}@redis/0
    ELASTICSEARCH_URL: http://elastic:${ELASTIC_PASSWORD:?run docker/make-env}@elasticsearch:9200
    QFSUM_SECRET_KEY: ${QFSUM_SECRET_KEY:?run docker/make-env}
  depends_on:
    setup:
      condition: service_completed_successfully
  healthcheck:
    test: [CMD, qfsum, status]
    interval: 1m
    timeout: 30s
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # Longer than QFSUM_GRACE_SECONDS and the 5 seconds that handing work back may take.
  stop_grace_period: 30s

services:
  setup:
    <<: *qfsum
    command: [setup]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
      elasticsearch:
        condition: service_healthy
    healthcheck:
      disable: true
    restart: "no"

  web:
    <<: *qfsum
    command: [web, --host, 0.0.0.0, --processes, "2"]
    ports: ["${WEB_ADDRESS:-127.0.0.1:8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 15s
      timeout: 15s
      start_period: 1m

  worker:
    <<: *qfsum
    command: [worker, --processes, "${WORKER_PROCESSES:-2}"]

  scheduler:
    <<: *qfsum
    command: [scheduler]

  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: qfsum
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/make-env}
    shm_size: 128mb
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that makes the first database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=qfsum]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:8
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?run docker/make-env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run docker/make-env}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12
    restart: unless-stopped

  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:8.19.25
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      # Its port is not published, so its traffic stays on this file's network.
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?run docker/make-env}
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      test:
        - CMD-SHELL
        - >-
          curl --silent --fail --user "elastic:$$ELASTIC_PASSWORD"
          "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"
      interval: 10s
      timeout: 10s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
  redis:
  elasticsearch:
