# There is no default password. Write one, then start:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose up
# The log gives the link that creates the first administrator.
services:
  database:
    image: postgres:17-bookworm
    restart: unless-stopped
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
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://palmares:${POSTGRES_PASSWORD}@database:5432/palmares
      PALMARES_PUBLIC_URL: ${PALMARES_PUBLIC_URL:-http://localhost:3000}
      PALMARES_TRUSTED_PROXIES: ${PALMARES_TRUSTED_PROXIES:-}
      PALMARES_ADMIN_TOKEN: ${PALMARES_ADMIN_TOKEN:-}
    ports:
      # This host only: put a reverse proxy with HTTPS in front to open it to others.
      - '127.0.0.1:3000:3000'
    volumes:
      - data:/app/data

volumes:
  database:
  data:
