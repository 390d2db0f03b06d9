# From the project's root: docker build -f deploy/Dockerfile -t elevens .
FROM python:3.13-slim
COPY pyproject.toml README.md .env.example /src/
COPY bot /src/bot
COPY renderer /src/renderer
RUN pip install --no-cache-dir "/src[postgres]" && useradd elevens && install -d -o elevens /data
# Daily backups are on, unless .env says otherwise.
ENV ELEVENS_BACKUPS=/data/backups
USER elevens
WORKDIR /data
VOLUME /data
ENTRYPOINT ["elevens"]
CMD ["run"]
