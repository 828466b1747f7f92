FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/campaigns campaigns
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/palmares && install -d -o node -g node data
USER node
VOLUME /app/data
EXPOSE 3000
CMD ["palmares", "serve", "--host", "0.0.0.0", "--port", "3000"]
