#!/bin/bash
# Grades a class as a Slurm job array, and merges the shards once all have succeeded.
#
#   grade-array.sh SHARDS OUT ARGUMENTS...
#   grade-array.sh 8 results class.zip --problem 13460
#
# ARGUMENTS are those of `grader grade`, without --out and --shard. Every node must see the same
# files. The same command again resumes. Slurm's own SBATCH_* variables choose the partition, the
# time limit and so on; GRADER names the program, and GRADER_CPUS the cores for each shard.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS OUT ARGUMENTS..." >&2
  exit 2
fi
shards=$1
out=$(realpath -m -- "$2")
shift 2
grader=$(realpath -- "$(command -v "${GRADER:-grader}")") || {
  echo "$0: grader is not on PATH; set GRADER to it" >&2
  exit 2
}

folders=()
for ((shard = 1; shard <= shards; shard++)); do
  folders+=("$out/shards/$shard")
  # A case or a hand-in added to the merged results, or a suite frozen there, holds for every shard.
  mkdir -p "$out/shards/$shard"
  for part in suite hand-ins; do
    if [[ -d $out/$part ]]; then cp -R "$out/$part" "$out/shards/$shard"; fi
  done
done

# The jobs get their words as arguments, so that no shell reads a file's name.
array=$(
  sbatch --parsable --job-name=grade --array="1-$shards" --cpus-per-task="${GRADER_CPUS:-1}" \
    --output="$out/shards/%a.log" /dev/stdin "$grader" "$out" "$shards" "$@" <<'JOB'
#!/bin/bash
exec "$1" grade --out "$2/shards/$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/$3" \
  --jobs "$SLURM_CPUS_PER_TASK" "${@:4}"
JOB
)
merge=$(
  sbatch --parsable --job-name=merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$out/merge.log" /dev/stdin "$grader" merge "${folders[@]}" --out "$out" <<'JOB'
#!/bin/bash
exec "$@"
JOB
)
echo "Job ${array%%;*} grades and job ${merge%%;*} merges into $out"
