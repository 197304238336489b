# Copy .env.example to .env and fill in the passwords, then: docker compose up --build --detach
name: croupier

# Docker's default driver never rotates.
x-logging: &logging
  driver: local
  options: { max-size: 10m, max-file: '5' }

x-croupier: &croupier
  logging: *logging
  build: .
  env_file: .env
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 15s

x-croupier-environment: &croupier-environment
  DATABASE_URL: ${DATABASE_URL:-postgres://croupier:${CROUPIER_DATABASE_PASSWORD}@postgres:5432/croupier}
  TEMPORAL_ADDRESS: ${TEMPORAL_ADDRESS:-temporal:7233}
  TEMPORAL_NAMESPACE: &namespace ${TEMPORAL_NAMESPACE:-default}
  CROUPIER_TEMPORAL_UI_URL: ${CROUPIER_TEMPORAL_UI_URL:-http://127.0.0.1:${TEMPORAL_UI_PORT:-8233}}
  # Compose has read the file already.
  CROUPIER_ENV_FILE: /dev/null
  # In .env, the port is the published one.
  CROUPIER_HOST: 0.0.0.0
  CROUPIER_PORT: '4000'
  # These are in .env for the other containers.
  POSTGRES_PASSWORD: ''
  TEMPORAL_DATABASE_PASSWORD: ''

x-after-set-up: &after-set-up
  migrate: { condition: service_completed_successfully }
  temporal-namespace: { condition: service_completed_successfully }

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 60s

x-backup-tools: &backup-tools
  <<: *croupier
  build: { context: ., target: backup }
  # Otherwise `run` would keep the image of an older checkout, and its migrations.
  pull_policy: build
  profiles: [tools]
  # To become the owner of ./backups.
  cap_add: [SETUID, SETGID]
  environment: *croupier-environment
  volumes:
    - { type: bind, source: ./backups, target: /backups, bind: { create_host_path: false } }
  depends_on:
    postgres: { condition: service_healthy }

# TEMPORAL_VERSION defaults to the step after the oldest volumes' 1.31.0: see docs/running.md#upgrading-the-images.
x-temporal-tools: &temporal-tools
  image: temporalio/admin-tools:${TEMPORAL_VERSION:-1.31.4}
  logging: *logging
  entrypoint: [/bin/sh]
  volumes: ['./docker/temporal:/croupier:ro']

services:
  postgres:
    # Another major version cannot open an existing volume.
    image: postgres:17.12-bookworm
    logging: *logging
    restart: unless-stopped
    # The last two keep failing rows and statements, which can hold unrevealed seeds, out of the log.
    command: >-
      postgres -c max_connections=300 -c shared_buffers=256MB -c max_wal_size=4GB -c jit=off
      -c log_error_verbosity=terse -c log_min_error_statement=panic
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
      CROUPIER_DATABASE_PASSWORD: ${CROUPIER_DATABASE_PASSWORD:?set it in .env, as .env.example shows}
      TEMPORAL_DATABASE_PASSWORD: ${TEMPORAL_DATABASE_PASSWORD:?set it in .env, as .env.example shows}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./docker/postgres:/docker-entrypoint-initdb.d:ro
    healthcheck:
      <<: *health
      # Over TCP, which the image keeps closed until it has created the databases.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]

  temporal-schemas:
    <<: *temporal-tools
    command: [/croupier/schemas.sh]
    environment:
      SQL_PASSWORD: ${TEMPORAL_DATABASE_PASSWORD:?}
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:${TEMPORAL_VERSION:-1.31.4}
    logging: *logging
    restart: unless-stopped
    environment:
      DB: postgres12
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${TEMPORAL_DATABASE_PASSWORD:?}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /croupier/dynamic-config.yaml
      LOG_LEVEL: warn
      TEMPORAL_VERSION_CHECK_DISABLED: '1'
    volumes: ['./docker/temporal:/croupier:ro']
    depends_on:
      temporal-schemas: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, '7233']

  temporal-namespace:
    <<: *temporal-tools
    command: [/croupier/namespace.sh]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: *namespace
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    image: temporalio/ui:2.57.0
    logging: *logging
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: *namespace
    ports: ['127.0.0.1:${TEMPORAL_UI_PORT:-8233}:8080']
    depends_on:
      temporal: { condition: service_healthy }

  migrate:
    <<: *croupier
    command: [node, dist/apps/cli/src/main.js, migrate]
    environment: *croupier-environment
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *croupier
    restart: unless-stopped
    environment:
      <<: *croupier-environment
      # Only the worker calls UnbelievaBoat.
      CROUPIER_UNBELIEVABOAT_TOKEN: ''
    ports: ['127.0.0.1:${CROUPIER_PORT:-4000}:4000']
    depends_on: *after-set-up
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  worker:
    <<: *croupier
    restart: unless-stopped
    command: [node, dist/apps/worker/src/main.js]
    environment:
      <<: *croupier-environment
      CROUPIER_WORKER_HEALTH_PORT: '4001'
    depends_on: *after-set-up
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4001/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  # docker compose run --rm backup [FILE]
  backup:
    <<: *backup-tools
    entrypoint: [/bin/sh, /app/docker/backup/entrypoint.sh, /backups, backup]

  # docker compose run --rm restore FILE
  restore:
    <<: *backup-tools
    entrypoint: [/bin/sh, /app/docker/backup/entrypoint.sh, /backups, restore]

volumes:
  postgres:
