# A club on a server, or a host of many. docs/server.md and docs/hosting.md say what goes in .env.

x-club: &club
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://newmarket:${POSTGRES_PASSWORD:?set it in .env}@db:5432/newmarket
    CELERY_BROKER_URL: redis://redis:6379/0
    NEWMARKET_SECRET_KEY: ${NEWMARKET_SECRET_KEY:?set it in .env}
    NEWMARKET_URL: ${NEWMARKET_URL:-}
    NEWMARKET_TIME_ZONE: ${NEWMARKET_TIME_ZONE:-}
    NEWMARKET_HOSTING: ${NEWMARKET_HOSTING:-}
    NEWMARKET_MOST_CLUBS: ${NEWMARKET_MOST_CLUBS:-}
  volumes:
    - data:/data

x-after-web: &after-web
  depends_on:
    web: {condition: service_healthy} # only web migrates
  healthcheck:
    test: ["CMD", "python", "-c", "import os, redis; redis.from_url(os.environ['CELERY_BROKER_URL']).ping()"]
    interval: 30s

services:
  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: newmarket
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "newmarket"]
      interval: 5s
      retries: 12

  redis: # holds only nudges, so it keeps nothing on disk
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  web:
    <<: *club
    command: ["newmarket", "serve", "--lan"]
    ports:
      - "127.0.0.1:8000:8000" # for a proxy that speaks HTTPS
    depends_on:
      db: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 5s
      start_period: 60s

  worker:
    <<: [*club, *after-web]
    command: ["newmarket", "worker", "--no-beat"]

  beat:
    <<: [*club, *after-web]
    command: ["celery", "--app", "league.project.celery", "beat"]

  proxy: # optional: COMPOSE_PROFILES=https in .env
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    environment:
      NEWMARKET_URL: ${NEWMARKET_URL:-}
      NEWMARKET_HOSTING: ${NEWMARKET_HOSTING:-}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    enable_ipv6: ${NEWMARKET_IPV6:-true} # or Docker relays IPv6 visitors, and they all seem to come from its own address

volumes:
  certificates:
  db:
  data:
