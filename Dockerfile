FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/farkel uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --system farkel && install -d -m 700 -o farkel /data
COPY --from=build /opt/farkel /opt/farkel
ENV PATH=/opt/farkel/bin:$PATH FARKEL_DATA_DIR=/data
USER farkel
EXPOSE 8000
CMD ["farkel", "serve", "--host", "0.0.0.0"]
