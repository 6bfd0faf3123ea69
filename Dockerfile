# Any Debian-like image with Python 3.11 or newer and its venv module will do.
ARG BASE_IMAGE=python:3.11-slim-bookworm
FROM ${BASE_IMAGE}

RUN python3 -m venv /opt/sluk-lyset
ENV PATH=/opt/sluk-lyset/bin:$PATH
WORKDIR /source

# The pinned dependencies, and nothing that changes with the code.
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
extras = project['optional-dependencies']; \
print(*project['dependencies'], *extras['postgres'], *extras['telemetry'], sep='\n')" > needed.txt \
    && pip install --no-cache-dir --constraint constraints.txt --requirement needed.txt

COPY README.md ./
COPY solver solver
COPY app app
# Any user may write in /data, since OpenShift and `--user` pick an id of their own.
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --user-group --no-create-home sluk \
    && install -d -o sluk -g sluk -m 1777 /data

# Heroku and Railway name their database in DATABASE_URL. Outside the image it may be another
# program's. This wraps the command itself, since a host's start command replaces the entry point.
WORKDIR /opt/sluk-lyset/bin
# The variables expand when the command starts.
# hadolint ignore=SC2016
RUN mv sluk-lyset sluk-lyset-bare && printf '%s\n' '#!/bin/sh' \
    'export SLUK_DATABASE_URL="${SLUK_DATABASE_URL:-${DATABASE_URL:-sqlite:////data/sluk-lyset.db}}"' \
    'exec /opt/sluk-lyset/bin/sluk-lyset-bare "$@"' > sluk-lyset && chmod 755 sluk-lyset

ENV SLUK_HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
EXPOSE 8000

# /healthz rather than /readyz: restarting the server does not cure a database.
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000)); \
server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]

# The server is process 1. On SIGTERM it finishes open requests and exits with status 0.
ENTRYPOINT ["sluk-lyset"]
