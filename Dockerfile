FROM python:3.13-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir "/source[postgres]"
RUN useradd --system --uid 10001 renown && install -d -o renown -g renown /data
USER renown

# A container must listen beyond loopback, so it will not start without RENOWN_SERVER_KEYS.
ENV RENOWN_DATA=/data \
    RENOWN_REPUTATION_ADDRESS=0.0.0.0:50051 \
    RENOWN_GEO_ADDRESS=0.0.0.0:50052 \
    RENOWN_WEB_ADDRESS=0.0.0.0:8080
VOLUME /data
EXPOSE 50051 50052 8080

HEALTHCHECK --interval=10s --start-period=30s CMD ["renown", "health"]
ENTRYPOINT ["renown"]
CMD ["serve"]
