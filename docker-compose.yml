# First:          make passwords && echo FONDLY_TIMEZONE=Europe/Paris >> .env
# Every service:  docker compose up -d
# One container:  PHOTOS=/volume1/photos docker compose up -d nas
# docs/deployment.md lists the variables.
name: fondly

x-locked-down: &locked-down
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-household: &household
  FONDLY_TIMEZONE: ${FONDLY_TIMEZONE:?add your zone to .env, such as FONDLY_TIMEZONE=Europe/Paris}
  FONDLY_PUBLIC_URL: ${FONDLY_PUBLIC_URL:-}
  FONDLY_TRUSTED_PROXIES: ${FONDLY_TRUSTED_PROXIES:-}
  FONDLY_WORKERS: ${FONDLY_WORKERS:-}

x-image: &image
  <<: *locked-down
  image: ${IMAGE:-fondly}
  build: {context: ., dockerfile: deploy/Dockerfile}
  init: true
  read_only: true
  tmpfs: [/tmp]
  stop_grace_period: 35s

x-health: &health
  test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8420/readyz')"]
  interval: 30s
  timeout: 15s
  start_period: 60s

x-service: &service
  <<: *image
  environment:
    <<: *household
    FONDLY_LIBRARY: /tmp/library
    FONDLY_NATS_URL: nats://fondly:${NATS_PASSWORD:?run make passwords}@nats:4222
    FONDLY_S3_URL: http://fondly:${MINIO_ROOT_PASSWORD:?run make passwords}@minio:9000/fondly
    FONDLY_DATABASE_URL: postgresql://fondly:${POSTGRES_PASSWORD:?run make passwords}@postgres:5432/fondly
    FONDLY_TF_SERVING: ${FONDLY_TF_SERVING-tf-serving:8500}
  healthcheck: *health
  depends_on: [migrate] # services wait by themselves for it to finish
  networks: [private]

services:
  migrate:
    <<: *service
    command: [migrate]
    restart: on-failure
    healthcheck: {disable: true}
    depends_on:
      nats: {condition: service_started}
      minio: {condition: service_started}
      postgres: {condition: service_healthy}

  ingest:
    <<: *service
    command: [service, ingest, --host, 0.0.0.0, --port, "8420"]
  audio-features:
    <<: *service
    command: [service, audio-features, --host, 0.0.0.0, --port, "8420"]
  video-features:
    <<: *service
    command: [service, video-features, --host, 0.0.0.0, --port, "8420"]
  scoring:
    <<: *service
    command: [service, scoring, --host, 0.0.0.0, --port, "8420"]
  faces:
    <<: *service
    command: [service, faces, --host, 0.0.0.0, --port, "8420"]
  emotion:
    <<: *service
    command: [service, emotion, --host, 0.0.0.0, --port, "8420"]
  selection:
    <<: *service
    command: [service, selection, --host, 0.0.0.0, --port, "8420"]
  api:
    <<: *service
    command: [service, api, --host, 0.0.0.0, --port, "8420"]
    ports: ["${BIND:-127.0.0.1}:${PORT:-8420}:8420"]
    tmpfs: []
    volumes: [/tmp] # on disk, since uploads and exports pass through it
    networks: [private, published]

  saved-model:
    <<: *image
    entrypoint: [sh, -c, "rm -rf /models/* && cp -r /opt/serving/. /models"]
    restart: "no"
    volumes: ["saved-model:/models"]
    network_mode: none

  tf-serving:
    <<: *locked-down
    image: ${TF_SERVING_IMAGE:-tensorflow/serving:2.21.0}
    entrypoint: [tensorflow_model_server]
    command:
      - --port=8500
      - --model_name=emotion
      - --model_base_path=/models/emotion
      - --enable_batching
      - --batching_parameters_file=/models/batching.config
    user: "10001:10001"
    volumes: ["saved-model:/models:ro"]
    depends_on:
      saved-model: {condition: service_completed_successfully}
    networks: [private]

  nats:
    <<: *locked-down
    image: ${NATS_IMAGE:-nats:2.11-alpine}
    command: [nats-server, --config, /etc/nats/server.conf]
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:?run make passwords}
      NATS_SUBSCRIBER_PASSWORD: ${NATS_SUBSCRIBER_PASSWORD:?run make passwords}
    cap_add: [DAC_OVERRIDE] # the mounted files belong to whoever cloned them
    ports: ["${NATS_BIND:-127.0.0.1}:4222:4222"]
    volumes: ["./deploy/nats:/etc/nats:ro", "nats:/data"]
    networks: [private, published]

  minio:
    <<: *locked-down
    image: ${MINIO_IMAGE:-pgsty/silo:RELEASE.2026-10-26T00-00-00Z}
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: fondly
      MINIO_ROOT_PASSWORD: ${MINIO_ROOT_PASSWORD:?run make passwords}
      MINIO_UPDATE: "off"
      MINIO_BROWSER: "off"
    volumes: ["minio:/data"]
    networks: [private]

  postgres:
    <<: *locked-down
    image: ${POSTGRES_IMAGE:-postgres:17-bookworm}
    user: postgres
    environment:
      POSTGRES_USER: fondly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make passwords}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fondly]
      interval: 5s
      start_period: 60s
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [private]

  # The embedded default: no servers, and the photos are indexed where they lie.
  nas:
    <<: *image
    profiles: [nas]
    command: [serve, --host, 0.0.0.0, --port, "8420", --watch, /photos]
    environment: *household
    group_add: ["${PHOTOS_GROUP:-100}"]
    healthcheck: *health
    ports: ["${BIND:-127.0.0.1}:${PORT:-8420}:8420"]
    tmpfs: []
    volumes:
      - /tmp
      - library:/library
      - {type: bind, source: "${PHOTOS:-./photos}", target: /photos, read_only: true, bind: {create_host_path: false}}
    networks: [published]

networks:
  private: {internal: true} # has no route out
  published: {}

volumes:
  nats: {}
  minio: {}
  postgres: {}
  saved-model: {}
  library: {}
