# A public site, for nginx on the same machine to put behind TLS. Write TERCET_URL and
# POSTGRES_PASSWORD (letters and digits) into deploy/.env, with any other setting, then:
#   docker compose -f deploy/compose.yaml up --build -d
name: tercet

x-tercet: &tercet
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    TERCET_URL: ${TERCET_URL:?Give the public address, such as https://set.example.org}
    DATABASE_URL: postgres://tercet:${POSTGRES_PASSWORD:?Choose a password}@postgres/tercet
    REDIS_URL: redis://redis
    # The machine's nginx arrives from the gateway of the network below.
    TERCET_TRUSTED_PROXIES: 172.30.81.1
  # For the secret key, which all three share.
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *tercet
    command: tercet serve --host 0.0.0.0 --workers 2
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *tercet
    command: tercet worker
    healthcheck: { disable: true }
  beat:
    <<: *tercet
    command: tercet beat
    healthcheck: { disable: true }
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tercet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tercet]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it has to last.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.81.0/24, gateway: 172.30.81.1 }]

volumes:
  data:
  postgres:
