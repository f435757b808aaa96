#!/bin/bash
# The baseline for grade_class.py: compiles one program and runs a suite on it under grade's skip
# rule, as a teacher's own script would. Prints the file and the number of cases that it passed.
#
#   grade_loop.sh SUITE SOURCE
#
# Each line of SUITE/index gives a case's file, its group, the group's rule and the answer.
set -u
suite=$1
source=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() {
  case $source in
    *.cpp)
      seconds=2 program=("$work/Main")
      g++ "$source" -o "$work/Main" -O2 -Wall -lm -static -std=gnu++17 -DONLINE_JUDGE -DBOJ
      ;;
    *.java)
      seconds=5 program=(java -Xss64m -XX:+UseSerialGC -cp "$work" Main)
      javac -encoding UTF-8 -d "$work" "$source"
      ;;
    *.py)
      seconds=8 program=(/usr/bin/python3 -W ignore "$work/Main.py")
      cp "$source" "$work/Main.py" && /usr/bin/python3 -m py_compile "$work/Main.py"
      ;;
  esac
}

passed=0
declare -A settled timeouts
if compile 2>/dev/null; then
  while read -r file group rule answer; do
    [[ -v settled[$group] ]] && continue
    output=$(timeout "$seconds" "${program[@]}" <"$suite/$file" 2>/dev/null)
    status=$?
    if [[ $status == 0 && $output == "$answer" ]]; then
      ((++passed))
    else
      [[ $status == 124 ]] && timeouts[$group]+=x
      [[ $rule == all-or-nothing || ${timeouts[$group]:-} == xx ]] && settled[$group]=1
    fi
  done <"$suite/index"
fi
echo "$source $passed"
