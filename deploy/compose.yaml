# Hunch on SQLite. In this folder: cp example.env .env, add a token, then docker compose up --detach --build
name: hunch

services:
  hunch:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    # To reach /health and /metrics from the host, put HUNCH_MONITOR_ADDRESS=0.0.0.0:9720 in .env, and add:
    # ports: ["127.0.0.1:9720:9720"]

volumes:
  data:
