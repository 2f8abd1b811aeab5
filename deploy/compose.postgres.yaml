# Hunch on PostgreSQL. Put a token and POSTGRES_PASSWORD in .env in this folder, then:
# docker compose --file compose.postgres.yaml up --detach --build
name: hunch

services:
  hunch:
    extends:
      file: compose.yaml
      service: hunch
    environment:
      HUNCH_DATABASE_URL: postgresql://hunch@postgres/hunch
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: hunch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hunch]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  postgres:
