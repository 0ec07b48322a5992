# docker compose up -d                      one server and Redis, on port 8765
# docker compose --profile cluster up -d    two more nodes, and nginx on port 8080
# docker compose --profile tls up -d        Caddy on ports 80 and 443; docs/hosting.md has the settings
name: crescent

x-node: &node
  build: .
  restart: unless-stopped
  environment:
    CRESCENT_REDIS: redis://redis:6379/0
    CRESCENT_PUBLIC_URL: ${CRESCENT_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
    CRESCENT_TRUSTED_PROXIES: 172.30.87.2,172.30.87.3
  env_file:
    - path: .env
      required: false
  ulimits:
    nofile: 65536
  depends_on:
    redis: { condition: service_healthy }

services:
  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

  server:
    <<: *node
    ports: ["${BIND:-0.0.0.0}:8765:8765"]
    networks:
      default: { ipv4_address: 172.30.87.11, aliases: [node1] }

  node2:
    <<: *node
    profiles: [cluster]
    networks:
      default: { ipv4_address: 172.30.87.12 }

  node3:
    <<: *node
    profiles: [cluster]
    networks:
      default: { ipv4_address: 172.30.87.13 }

  nginx:
    image: nginx:1.28-alpine
    profiles: [cluster]
    restart: unless-stopped
    ports: ["${BIND:-0.0.0.0}:8080:8765"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8765/healthz"]
      interval: 5s
    depends_on:
      server: { condition: service_healthy }
      node2: { condition: service_healthy }
      node3: { condition: service_healthy }
    networks:
      default: { ipv4_address: 172.30.87.2 }

  caddy:
    image: caddy:2-alpine
    profiles: [tls]
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN:-localhost}", --to, "${UPSTREAM:-server}:8765"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    networks:
      default: { ipv4_address: 172.30.87.3 }

# Addresses are fixed because nginx looks up its nodes once, and because only the two proxies may be trusted.
networks:
  default:
    ipam:
      config: [{ subnet: 172.30.87.0/24, ip_range: 172.30.87.128/25, gateway: 172.30.87.1 }]

volumes:
  redis:
  certificates:
