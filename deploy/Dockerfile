# One image for every service. From the repository's root:
#   docker buildx build --platform linux/amd64,linux/arm64 -f deploy/Dockerfile -t NAME .
ARG PYTHON=python:3.11-slim-bookworm

# A SavedModel is the same on every platform, so TensorFlow runs once, natively, and stays out of the image.
FROM --platform=$BUILDPLATFORM ${PYTHON} AS saved-model
RUN pip install --no-cache-dir 'uv>=0.14,<0.15'
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
RUN uv sync --locked --no-cache --no-dev --extra train --no-install-project
COPY services services
RUN uv sync --locked --no-cache --no-dev --extra train
# The version that TF Serving reports, and results record, is the checksum of the shipped CNN.
RUN .venv/bin/python -m fondly.emotion.saved_model /serving/emotion \
    && version=$(cat services/fondly/emotion/expressions.onnx | cksum | cut -d ' ' -f 1) \
    && mv /serving/emotion/1 "/serving/emotion/$version"
COPY deploy/batching.config /serving/
RUN chmod -R a+rX /serving

FROM ${PYTHON} AS installed
RUN pip install --no-cache-dir 'uv>=0.14,<0.15'
ENV UV_PROJECT_ENVIRONMENT=/opt/fondly UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
RUN uv sync --locked --no-cache --no-dev --no-install-project
COPY services services
RUN uv sync --locked --no-cache --no-dev --no-editable
# Loading the models fetches and converts them, so that no running service needs the internet.
RUN FONDLY_MODELS=/opt/models FONDLY_LIBRARY=/tmp/library /opt/fondly/bin/fondly doctor \
    && chmod -R a+rX /opt/models

FROM ${PYTHON}
RUN useradd --uid 10001 --user-group --home-dir /tmp --no-create-home fondly \
    && install -d -o fondly -g fondly -m 700 /library \
    && install -d -o fondly -g fondly /models
COPY --from=installed /opt /opt
COPY --from=saved-model /serving /opt/serving
ENV PATH=/opt/fondly/bin:$PATH FONDLY_LIBRARY=/library FONDLY_MODELS=/opt/models HF_HUB_OFFLINE=1
USER 10001:10001
EXPOSE 8420
ENTRYPOINT ["fondly"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8420"]
