# From the project's root: docker build -f deploy/Dockerfile -t kamchatka .
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# The build hook fetches Node and builds the app; neither reaches the final image.
RUN python -m venv --without-pip /opt/kamchatka \
    && pip --python /opt/kamchatka/bin/python install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data kamchatka \
    && install -d -o kamchatka -g kamchatka -m 700 /data
COPY --from=build /opt/kamchatka /opt/kamchatka
# Without KAMCHATKA_REDIS_URL, Valkey is fetched into the volume once and keeps the games there.
ENV PATH=/opt/kamchatka/bin:$PATH \
    XDG_CACHE_HOME=/data/cache \
    KAMCHATKA_DATA_DIR=/data/games \
    KAMCHATKA_GRPC_HOST=0.0.0.0
USER 10001
VOLUME /data
EXPOSE 8080 50051
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/readyz', timeout=5)"]
ENTRYPOINT ["kamchatka"]
CMD ["serve"]
