# A whole site on one machine, for a reverse proxy on that machine to put on the internet. See docs/deploying.md.
name: eatery

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # the default driver never rotates

x-eatery: &eatery
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://eatery@database/eatery
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://broker/0
    EATERY_URL: ${EATERY_URL:?set it in .env, such as https://eat.example.org}
    # The proxy's requests arrive from Docker's gateway, whose address Docker chooses among these.
    EATERY_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    migrate: {condition: service_completed_successfully}
    broker: {condition: service_healthy}

services:
  web:
    <<: *eatery
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *eatery
    command: [celery, -A, eatery_site, worker]
    healthcheck:
      test: [CMD-SHELL, 'celery -A eatery_site inspect ping --timeout 10 --destination "celery@$$(hostname)"']
      interval: 60s
      timeout: 30s
      start_period: 60s

  migrate:
    <<: *eatery
    command: [eatery, migrate]
    restart: "no"
    depends_on:
      database: {condition: service_healthy}

  database:
    <<: *service
    image: postgres:17
    command: [postgres, -c, max_connections=300, -c, shared_buffers=1GB, -c, work_mem=32MB, -c, random_page_cost=1.1]
    shm_size: 1gb
    stop_grace_period: 60s
    environment:
      POSTGRES_USER: eatery
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: the server that first sets up the volume listens on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, eatery]
      interval: 5s
      start_period: 60s

  broker:
    <<: *service
    image: redis:7
    # It saves nothing, as the database says what work is waiting.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
