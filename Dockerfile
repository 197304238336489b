# Debian, because Temporal's native module needs glibc.
FROM node:26.15.1-bookworm-slim AS base
# The worker's native client verifies TLS against the system's certificate store, which the slim image lacks.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app

FROM base AS build
COPY package.json package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY . .
RUN npm run build

FROM base AS packages
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --no-audit --no-fund

FROM base AS application
ENV NODE_ENV=production CROUPIER_HOST=0.0.0.0
COPY package.json ./
COPY --from=packages /app/node_modules node_modules
COPY --from=build /app/dist dist

# For `croupier backup` and `croupier restore`, which need the client programs of the server's major version.
FROM application AS backup
RUN apt-get update \
  && apt-get install --yes --no-install-recommends gnupg postgresql-common \
  && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
  && apt-get install --yes --no-install-recommends \
    postgresql-client-15 postgresql-client-16 postgresql-client-17 postgresql-client-18 \
  && rm -rf /var/lib/apt/lists/*
COPY docker/backup/entrypoint.sh docker/backup/

# The default target: one image for the API, the worker and the other commands.
FROM application
USER node
EXPOSE 4000
CMD ["node", "--max-semi-space-size=32", "dist/apps/api/src/main.js"]
