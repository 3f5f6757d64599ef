# RENOWN_SERVER_KEYS=admin:KEY docker compose up
x-service: &service
  build: .
  restart: unless-stopped
  stop_grace_period: 40s

x-keys: &keys
  RENOWN_SERVER_KEYS: ${RENOWN_SERVER_KEYS:?set it to admin:KEY,write:KEY,read:KEY}

services:
  reputation:
    <<: *service
    command: [serve, reputation]
    environment: *keys
    ports: ["127.0.0.1:50051:50051"]
    volumes: ["reputation:/data"]
    healthcheck:
      test: [CMD, renown, health, reputation]

  geo:
    <<: *service
    command: [serve, geo]
    environment:
      <<: *keys
      RENOWN_REPUTATION_ADDRESS: reputation:50051
    ports: ["127.0.0.1:50052:50052"]
    volumes: ["geo:/data"]
    healthcheck:
      test: [CMD, renown, health, geo]

  web:
    <<: *service
    command: [serve, web]
    environment:
      <<: *keys
      RENOWN_REPUTATION_ADDRESS: reputation:50051
      RENOWN_GEO_ADDRESS: geo:50052
    ports: ["127.0.0.1:8080:8080"]

volumes:
  reputation:
  geo:
