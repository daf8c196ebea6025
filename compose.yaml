# Rollcall on PostgreSQL behind an HTTPS proxy. docs/hosting.md has the steps.
services:
  rollcall:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 1m
    env_file: .env
    environment:
      DATABASE_URL: postgres://rollcall:${POSTGRES_PASSWORD:?Set it in .env}@database/rollcall
      ROLLCALL_URL: https://${DOMAIN:?Set it in .env}
      ROLLCALL_TRUSTED_PROXY: "*" # No port is published, so requests come only through the proxy.
    volumes: [home:/data]
    depends_on:
      database: { condition: service_healthy }

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rollcall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rollcall]
      interval: 5s
      start_period: 1m

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to rollcall:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  home:
  database:
  certificates:
