services:
  farkel:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      DATABASE_URL: postgres://farkel@postgres/farkel
      REDIS_URL: redis://redis
      # A container can't know the address that visitors use.
      FARKEL_PUBLIC_URL: ${FARKEL_PUBLIC_URL:-http://localhost:8000}
    volumes:
      - farkel:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: farkel
      # No port is published, so only the services in this file can connect.
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=farkel"]
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

volumes:
  farkel:
  postgres:
