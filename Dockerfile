# The full image has a compiler, for any dependency that has no wheel for this processor.
FROM python:3.13-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/eatery \
    && /opt/eatery/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-trixie
# For `eatery backup` and `eatery restore`. It must be no older than the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home eatery \
    && install --directory --owner eatery --group eatery --mode 700 /data
COPY --from=build /opt/eatery /opt/eatery
ENV PATH=/opt/eatery/bin:$PATH EATERY_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["eatery", "serve", "--host", "0.0.0.0", "--port", "8000"]
