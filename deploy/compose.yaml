# Kamchatka with Redis, behind Caddy, which gives HTTPS to the app and to gRPC on port 443.
# Put KAMCHATKA_DOMAIN and KAMCHATKA_GATEWAY_SECRET into deploy/.env, then: docker compose up -d
name: kamchatka

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      KAMCHATKA_DOMAIN: ${KAMCHATKA_DOMAIN:?the name that points at this machine}
      KAMCHATKA_GATEWAY_SECRET: ${KAMCHATKA_GATEWAY_SECRET:?make one with openssl rand -hex 32}
      HTTP_UPSTREAM: kamchatka:8080
      GRPC_UPSTREAM: kamchatka:50051
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on: [kamchatka]

  kamchatka:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      KAMCHATKA_REDIS_URL: redis://redis:6379
      KAMCHATKA_PUBLIC_URL: https://${KAMCHATKA_DOMAIN}
      KAMCHATKA_GATEWAY_SECRET: ${KAMCHATKA_GATEWAY_SECRET}
      # Docker picks Caddy's address from these. No port is published, so nobody else can call.
      KAMCHATKA_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    networks: [front, store]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s
    volumes:
      - games:/data
    networks: [store]

networks:
  front:
  store:
    internal: true

volumes:
  certificates:
  games:
