FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[stripe]" \
    && rm -rf /source \
    && useradd --create-home --uid 10001 saga

USER 10001
WORKDIR /home/saga
CMD ["saga", "--help"]
