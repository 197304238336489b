#!/bin/sh
# Creates TEMPORAL_NAMESPACE unless it exists. The server opens its port some time before it can answer.
set -eu

for _ in $(seq 60); do
  if temporal operator namespace describe --namespace "$TEMPORAL_NAMESPACE" >/dev/null 2>&1; then exit 0; fi
  temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 72h || true
  sleep 2
done
echo "Temporal did not create the namespace $TEMPORAL_NAMESPACE within two minutes." >&2
exit 1
