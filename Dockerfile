FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci --include=dev && npm run build && npm prune --omit=dev

FROM node:22-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/examples /app/examples
COPY --from=build /app/schemas /app/schemas
COPY --from=build /app/container /app/container
RUN ln -s /app/container/countersign /usr/local/bin/countersign
WORKDIR /project
EXPOSE 4300
# It gives up root before it starts Countersign.
ENTRYPOINT ["countersign"]
CMD ["serve", "--host", "0.0.0.0"]
