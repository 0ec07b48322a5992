FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home crescent && install -d -o crescent -m 700 /data /backups
USER crescent
# The solver compiles once; done here, a new container has winnable deals at once.
RUN python -c "from crescent_shared.solver.search import prepare; prepare()"

ENV CRESCENT_HOST=0.0.0.0 CRESCENT_DATA=/data
# `crescent-admin backup FILE` writes here. A volume mounted on the folder takes its owner.
WORKDIR /backups
EXPOSE 8765
HEALTHCHECK --interval=5s --timeout=3s --start-period=15s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8765/healthz')"]
CMD ["crescent-server"]
