# Three routers that share one directory. Build the image with bin/image, then:
#
#   export PUBLIC_HOST=play.example.org ADMIN_TOKEN=$(openssl rand -hex 16) DATABASE_PASSWORD=$(openssl rand -hex 16)
#   docker compose -f deploy/compose.yaml up -d
#
# Keep the three values, as in a file deploy/.env: the database remembers its first password.
name: waystation

x-router: &router
  image: waystation
  pull_policy: never
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  mem_limit: 512m
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

x-settings: &settings
  WAYSTATION_DATABASE: jdbc:postgresql://database/waystation?user=waystation&password=${DATABASE_PASSWORD:?}
  WAYSTATION_ADMIN_TOKEN: ${ADMIN_TOKEN:?}
  WAYSTATION_STATE: /data/state
  WAYSTATION_LOG_FORMAT: json

services:
  router-1:
    <<: *router
    environment:
      <<: *settings
      WAYSTATION_ROUTER_ID: router-1
      WAYSTATION_PUBLIC_ADDRESS: ${PUBLIC_HOST:?}:47800
    ports: ["47800:47800", "47801:47801/udp", "127.0.0.1:47801:47801"]
    volumes: ["router-1:/data"]

  router-2:
    <<: *router
    environment:
      <<: *settings
      WAYSTATION_ROUTER_ID: router-2
      WAYSTATION_PUBLIC_ADDRESS: ${PUBLIC_HOST:?}:47810
      WAYSTATION_UDP_PORT: 47811
    ports: ["47810:47800", "47811:47811/udp", "127.0.0.1:47811:47801"]
    volumes: ["router-2:/data"]

  router-3:
    <<: *router
    environment:
      <<: *settings
      WAYSTATION_ROUTER_ID: router-3
      WAYSTATION_PUBLIC_ADDRESS: ${PUBLIC_HOST:?}:47820
      WAYSTATION_UDP_PORT: 47821
    ports: ["47820:47800", "47821:47821/udp", "127.0.0.1:47821:47801"]
    volumes: ["router-3:/data"]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: waystation
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, waystation]
      interval: 5s

volumes:
  router-1:
  router-2:
  router-3:
  database:
