FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY bot bot
COPY campaigns campaigns
COPY renderers renderers
RUN UV_PROJECT_ENVIRONMENT=/opt/olympus \
    uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.11-slim
RUN useradd --system --uid 10001 olympus && install --directory --owner olympus /data
COPY --from=build /opt/olympus /opt/olympus
ENV PATH=/opt/olympus/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OLYMPUS_DATABASE_URL=sqlite+aiosqlite:////data/olympus.db
USER olympus
WORKDIR /data
VOLUME /data
# In exec form the bot is process 1, so SIGTERM reaches it.
ENTRYPOINT ["olympus"]
CMD ["run"]
