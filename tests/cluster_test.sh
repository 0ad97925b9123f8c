#!/usr/bin/env bash
# Runs the recipes of docs/many-machines.md on a Slurm and an sshd of its own, and kills jobs on the way.
# Usage: cluster_test.sh BUILD-FOLDER
set -euo pipefail
manual=$(cd "$(dirname "$0")/.." && pwd)/docs/many-machines.md
PATH=$(cd "$1" && pwd):$PATH:/usr/sbin
folder=$(mktemp -d)
chmod 755 "$folder"
cd "$folder"

clean_up() {
  local status=$?
  ((status == 0)) || tail -n 20 ./*.log ./*/*.log || true
  [[ -z ${SLURM_CONF:-} ]] || timeout 10 scancel --me || true
  jobs -p | xargs -r kill 2> /dev/null || true
  wait
  rm -rf "$folder"
}
trap clean_up EXIT

await() {
  for _ in {1..1200}; do
    if "$@" > /dev/null 2>&1; then return; fi
    sleep 0.1
  done
  echo "never: $*" >&2
  return 1
}

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }

# The lines of the manual's block that has this text, for a count that takes long enough to be killed.
recipe_with() {
  awk -v RS='```' -v text="$1" '/^(console|bash)\n/ && index($0, text)' "$manual" |
    sed -n '/^console$/,$ s/^\$ //p; /^bash$/,$ { /^bash$/! p }' |
    sed 's/quadrille count grid.txt/quadrille cover --count --engine dlx --threads 1 queens.dlx/; s/n=4/n=2/'
}

# A checkpoint begins with nothing but its head.
has_progress() { find "$1"-*/1.checkpoint -size +200c | grep .; }

expect_total() { diff <(printf '14772512\texact\n') <(tail -n 1 "$1"); } # OEIS A000170

awk -v n=16 'BEGIN {
  for (i = 0; i < n; i++) printf "r%d c%d ", i, i
  printf "|"
  for (i = 0; i < 2 * n - 1; i++) printf " a%d b%d", i, i
  print ""
  for (r = 0; r < n; r++) for (c = 0; c < n; c++) print "r" r, "c" c, "a" r + c, "b" n - 1 + r - c
}' > queens.dlx

start_sshd() {
  local port
  port=$(free_port)
  ssh-keygen -q -t ed25519 -N '' -f host_key
  ssh-keygen -q -t ed25519 -N '' -f user_key
  ((EUID != 0)) || mkdir -p /run/sshd
  "$(command -v sshd)" -D -e -f /dev/null -h "$folder/host_key" -o "ListenAddress=127.0.0.1:$port" -o PidFile=none \
    -o "AuthorizedKeysFile=$folder/user_key.pub" -o StrictModes=no -o PasswordAuthentication=no \
    -o KbdInteractiveAuthentication=no -o UsePAM=yes -o "SetEnv=PATH=$PATH" 2> sshd.log &
  echo "[127.0.0.1]:$port $(cat host_key.pub)" > known_hosts
  export PARALLEL_SSH="ssh -F none -p $port -i $folder/user_key -o UserKnownHostsFile=$folder/known_hosts -o BatchMode=yes"
  await sh -c "$PARALLEL_SSH 127.0.0.1 quadrille --version"
}

test_parallel() {
  export PARALLEL=--will-cite PARALLEL_HOME=$folder
  recipe_with --workdir | sed 's|hosts=:|hosts=2/127.0.0.1|' > shards.sh
  bash shards.sh > killed.txt 2>&1 &
  await has_progress shards
  pkill -KILL --full -- "^quadrille .* --checkpoint $(echo shards-*)/1.checkpoint"
  wait $! && return 1
  bash -e shards.sh > resumed.txt
  expect_total resumed.txt
  # Only the killed shard ran twice, and all ran through ssh.
  diff <(printf '1 127.0.0.1\n1 127.0.0.1\n2 127.0.0.1\n') <(awk 'NR > 1 { print $1, $2 }' shards-*/log | sort)

  echo 5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7. > grid.txt
  diff <(printf '637552\texact\n') <(recipe_with '--sshlogin :' | sed 's|--sshlogin :|--sshlogin 2/127.0.0.1|' | bash)
}

start_slurm() {
  mkdir state spool
  mungekey --create --keyfile "$folder/munge.key"
  munged --foreground --force --key-file "$folder/munge.key" --socket "$folder/munge.socket" \
    --pid-file "$folder/munge.pid" --seed-file "$folder/munge.seed" 2> munge.log &
  await test -S munge.socket
  export SLURM_CONF=$folder/slurm.conf
  # A requeued job waits for its credential to expire, which by default takes two minutes.
  cat > slurm.conf << END
ClusterName=own
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=own NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=own Nodes=own Default=YES
END
  slurmctld -D 2> slurmctld.log &
  slurmd -D -N own 2> slurmd.log &
  await sh -c 'sinfo --noheader --states idle | grep idle'
}

test_slurm() {
  # A budget of nodes stands in for the hour. No shard can finish within it, unless it goes on from its checkpoint.
  { recipe_with '#SBATCH' | grep -v '^for k' && recipe_with squeue; } |
    sed 's/--timeout 3300/--max-nodes 60000000/; s/sleep 10/sleep 1/' > array.sh
  timeout 600 bash -e array.sh > array.txt &
  await has_progress array
  scontrol requeue "$(squeue --noheader --format %F | head -n 1)_1"
  wait $!
  expect_total array.txt
  grep -q '% done' array-*/1.log
  (($(scontrol --oneliner show job | grep -c 'Restarts=[1-9]') == 2))
}

start_sshd
test_parallel
start_slurm
test_slurm
echo "the recipes work"
