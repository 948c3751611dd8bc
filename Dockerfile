FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --create-home --uid 1000 newmarket \
    && install -d -o newmarket -m 700 /data
USER newmarket
WORKDIR /home/newmarket
ENV NEWMARKET_DATA=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["newmarket", "serve", "--lan"]
