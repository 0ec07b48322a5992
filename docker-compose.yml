# docker compose up -d                      one server and Redis, on port 8765
# docker compose --profile cluster up -d    two more nodes, and nginx on port 8080
# docker compose --profile tls up -d        Caddy on ports 80 and 443; docs/hosting.md has the settings
# The two plain ports are for this computer only, unless .env says BIND=0.0.0.0.
name: crescent

x-node: &node
  build: .
  restart: unless-stopped
  # These beat env_file, so each reads .env itself.
  environment:
    CRESCENT_REDIS: ${CRESCENT_REDIS:-redis://redis:6379/0}
    CRESCENT_PUBLIC_URL: ${CRESCENT_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
    CRESCENT_TRUSTED_PROXIES: ${CRESCENT_TRUSTED_PROXIES:-172.30.87.2,172.30.87.3}
    # The health check and the proxies expect this port. The one in .env is the one published.
    CRESCENT_PORT: 8765
    # With Redis it holds only the copies that an upgrade or a restore keeps, which must outlive the container.
    CRESCENT_DATA: /backups
  env_file:
    - path: .env
      required: false
  volumes: ["backups:/backups"]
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
    ports: ["${BIND:-127.0.0.1}:${CRESCENT_PORT:-8765}:8765"]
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
    ports: ["${BIND:-127.0.0.1}:8080:8765"]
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
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAMS: ${UPSTREAMS:-${UPSTREAM:-server}:8765}
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data", "./deploy/Caddyfile:/etc/caddy/Caddyfile:ro"]
    networks:
      caddy: {}
      default: { ipv4_address: 172.30.87.3 }

networks:
  # A port published into a network without IPv6 shows every IPv6 player as the gateway, with one set of limits.
  # Only Caddy joins, so the rest runs on a host without IPv6. Docker publishes through the name that sorts first.
  caddy:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd63:7265:7363::/64" }]
  # Addresses are fixed because nginx looks up its nodes once, and because only the two proxies may be trusted.
  default:
    ipam:
      config: [{ subnet: 172.30.87.0/24, ip_range: 172.30.87.128/25, gateway: 172.30.87.1 }]

volumes:
  redis:
  certificates:
  backups:
