# One shop on one machine. Only the guide is published, and only on loopback: put HTTPS in front of it.
services:
  daogou:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DAOGOU_STORE: mongodb://daogou:${MONGO_PASSWORD:?请在 .env 里设置 MONGO_PASSWORD}@mongodb/daogou?authSource=admin
      DAOGOU_MODEL_URL: ${DAOGOU_MODEL_URL:-http://ollama:11434}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - files:/data
    depends_on:
      mongodb:
        condition: service_healthy

  mongodb:
    image: mongo:8
    restart: unless-stopped
    environment:
      MONGO_INITDB_ROOT_USERNAME: daogou
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD}
    volumes:
      - mongodb:/data/db
    healthcheck:
      test: [CMD, mongosh, --quiet, --host, mongodb, --eval, "db.runCommand({ping: 1})"]
      interval: 10s
      start_period: 60s

  ollama:
    image: ollama/ollama
    restart: unless-stopped
    volumes:
      - ollama:/root/.ollama

volumes:
  files:
  mongodb:
  ollama:
