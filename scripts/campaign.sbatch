#!/usr/bin/env bash
#SBATCH --job-name=forsmith
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
#
# Usage: sbatch --nodes N campaign.sbatch DIR SCHEME [FORGE OPTION]...
# Forges on a Slurm cluster, with Redis and the leader on the first node, and a replica of the oracle and a worker on
# each. All state is in DIR, which every node must see, so a job that is requeued or submitted again goes on from there.
# FORSMITH names the program, and FORSMITH_DEVICE the --device of each replica and worker.
set -euo pipefail

fail() {
  echo "campaign.sbatch: $1" >&2
  exit "$2"
}

# Usage: await PROCESS NAME COMMAND...   Waits for the command to succeed, for as long as the process lives.
await() {
  until "${@:3}" >/dev/null 2>&1; do
    kill -0 "$1" 2>/dev/null || fail "$2 did not start; see the logs in $dir" 3
    sleep 0.2
  done
}

on_each_node() { exec srun --overlap --whole --ntasks "$nodes" --ntasks-per-node 1 "$@"; }
has_all_addresses() { (($(cat "$dir"/address-* | grep -c .) == nodes)); }
is_led() { "$forsmith" status "${campaign[@]}" --json | grep -qE '"status":"(running|forged)"'; }
redis_answers() { [[ $(REDISCLI_AUTH=$password redis-cli -h "$host" -p "$port" PING) == PONG ]]; }

stop_all() {
  jobs -p | xargs -r kill 2>/dev/null || true
  wait
}

[[ $# -ge 2 && -n ${SLURM_JOB_ID-} ]] || fail "usage: sbatch --nodes N campaign.sbatch DIR SCHEME [FORGE OPTION]..." 2
forsmith=${FORSMITH:-forsmith}
device=${FORSMITH_DEVICE:-auto}
nodes=$SLURM_JOB_NUM_NODES
scheme=$2
umask 077
mkdir -p "$1/redis"
dir=$(readlink -f "$1")
# Each replica's ledger must have a say in whether a message was ever signed.
[[ ! -d $dir/oracle-$nodes ]] || fail "$dir has replicas for more than $nodes nodes; ask for as many as before" 2

[[ -s $dir/secret.key ]] || "$forsmith" keygen "$scheme" --secret-key "$dir/secret.key" --public-key "$dir/public.key"
password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
export FORSMITH_REDIS_PASSWORD=$password FORSMITH_ORACLE_PASSWORD=$password
host=$SLURMD_NODENAME
port=$((20000 + SLURM_JOB_ID % 10000))
campaign=(--redis "redis://$host:$port" --campaign slurm)
trap stop_all EXIT
trap 'scontrol requeue "$SLURM_JOB_ID"' USR1

# The settings come on standard input, where other users cannot read the password.
(cd "$dir/redis" && exec redis-server - >>"$dir/redis.log") <<SETTINGS &
bind $host
port $port
requirepass $password
appendonly yes
save ""
SETTINGS
await $! Redis redis_answers

rm -f "$dir"/address-*
# shellcheck disable=SC2016 # Each node expands its own name and number.
on_each_node bash -c 'exec "$0" oracle "$1" --secret-key "$2/secret.key" --state "$2/oracle-$SLURM_NODEID" --device "$3" \
  --listen "$SLURMD_NODENAME:0" --address-file "$2/address-$SLURM_NODEID"' "$forsmith" "$scheme" "$dir" "$device" \
  >>"$dir/oracles.log" 2>&1 &
await $! "A replica" has_all_addresses
replicas=()
for address in "$dir"/address-*; do replicas+=(--oracle "$(<"$address")"); done

"$forsmith" forge "${replicas[@]}" "${campaign[@]}" --dir "$dir/run" --threads 1 --device "$device" "${@:3}" &
leader=$!
until is_led 2>/dev/null || ! kill -0 "$leader" 2>/dev/null; do sleep 0.2; done
# shellcheck disable=SC2016
on_each_node bash -c 'exec "$0" worker --oracle "$(<"$1/address-$SLURM_NODEID")" "${@:2}"' "$forsmith" "$dir" \
  "${campaign[@]}" --device "$device" >>"$dir/workers.log" 2>&1 &
wait "$leader"
