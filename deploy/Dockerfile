# From the repository's root: docker build -f deploy/Dockerfile -t tercet .
# On a local network: docker run -p 8000:8000 -v tercet:/data -e TERCET_URL=http://ADDRESS:8000 tercet
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.8,<1"
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/tercet uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --uid 10001 tercet && install -d -o tercet -m 700 /data
COPY --from=build /opt/tercet /opt/tercet
ENV PATH=/opt/tercet/bin:$PATH TERCET_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["tercet", "serve", "--host", "0.0.0.0"]
