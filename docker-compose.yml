# Needs Compose 2.24 or later. There is no default password. Write one, once only, as the database keeps the first:
#   (umask 077; echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env)
#   docker compose up --detach --build
# `docker compose logs app` gives the link that creates the first administrator. Any PALMARES_ setting goes in .env too.
x-palmares: &palmares
  build: .
  init: true
  restart: unless-stopped
  # Longer than PALMARES_SHUTDOWN_SECONDS.
  stop_grace_period: 35s
  depends_on:
    database:
      condition: service_healthy
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://palmares:${POSTGRES_PASSWORD}@database:5432/palmares
    PALMARES_PUBLIC_URL: ${PALMARES_PUBLIC_URL:-http://localhost:3000}
    PALMARES_LOG_LEVEL: ${PALMARES_LOG_LEVEL:-info}
  volumes:
    - search:/app/data
  healthcheck:
    test: ['CMD', 'node', '-e', "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    timeout: 10s
    start_period: 60s
  logging:
    driver: local

services:
  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    stop_grace_period: 2m
    shm_size: 256mb
    logging:
      driver: local
    environment:
      POSTGRES_USER: palmares
      POSTGRES_DB: palmares
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env, with letters and digits only}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of a first start does not answer.
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'palmares']
      interval: 3s
      retries: 20

  app:
    <<: *palmares
    command: ['palmares', 'serve', '--host', '0.0.0.0', '--port', '3000', '--no-jobs']
    ports:
      # This host only: to open it to others, put a reverse proxy with HTTPS in front,
      # and set PALMARES_PUBLIC_URL and PALMARES_TRUSTED_PROXIES=1 in .env.
      - '127.0.0.1:3000:3000'

  worker:
    <<: *palmares
    command: ['palmares', 'worker', '--host', '0.0.0.0', '--port', '3000']

volumes:
  database:
  # A cache of search indexes, which needs no backup.
  search:
