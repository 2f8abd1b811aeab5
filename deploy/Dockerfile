# From the checkout's root: docker build -f deploy/Dockerfile -t hunch .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/hunch \
    && /opt/hunch/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin hunch \
    && install -d -o hunch -g hunch /data /var/cache/hunch
COPY --from=build /opt/hunch /opt/hunch
ENV PATH=/opt/hunch/bin:$PATH XDG_CACHE_HOME=/var/cache/hunch PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data

# A game with no moves compiles the facts and fetches the encoder, so that no start has to.
# Its database holds private keys, and must not be shared by all who use the image.
RUN hunch play --json < /dev/null && rm /data/hunch.db* && chmod -R a+rX /var/cache/hunch

# A restore needs room for a copy of the database.
ENV TMPDIR=/data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 9720); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["hunch"]
CMD ["run"]
