# From the project's root: docker compose -f deploy/compose.yaml up -d --build
# The volume is named after the project, so another name would start an empty database.
name: deploy
services:
  elevens:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    healthcheck:
      test: ["CMD", "elevens", "health"]
      interval: 1m
      timeout: 20s
      start_period: 2m
      retries: 3

volumes:
  data:
