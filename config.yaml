# Grader's defaults, which are compiled into the binary. To change some, put just those keys in a
# config.yaml in the folder you work in, or in a file that --config names.
format: 1

# The problem to use when neither --problem nor the file's path gives one: an id or a folder.
problem:

# Folders of headers or modules, such as the AtCoder Library, as if each were given to --include.
# A path is relative to this file, and the file must be named with --config.
include: []

# How check, shrink, stress and regress look for failures.
search:
  seed: 1
  # Seconds for the search that follows the fixed suite. In check and stress, a slow suite uses
  # them too.
  budget: 10
  # Whether what the programs do steers the search on a problem of your own.
  guided: true
  # How many distinct failures to report.
  counterexamples: 3
  # After the first failure, how many more cases to search for others. They also get no more
  # than a fifth of the budget, or a twentieth if the problem has no catalogue of mistakes.
  cases_after_failure: 600
  # The rest of the suite is skipped after this many cases over the time, memory or output limit.
  overruns: 2
  # Minimising one failure stops at whichever of these comes first. With --cases and no --budget,
  # the seconds are multiplied by 20, so that the count ends it on any machine.
  minimise_runs: 12000
  minimise_seconds: 15

# How check, shrink and stress look for an edit that mends a failing program.
fix:
  # Seconds for the search; 0 turns it off.
  budget: 20
  # With --cases, this many edits end it instead.
  edits: 3000
  # An edit must survive a new search of this many seconds or, with --cases and in grade, cases.
  survival_seconds: 1.5
  survival_cases: 1000

# How regress --strength looks for wrong edits that a suite lets through.
strength:
  # The edits of an accepted program to try, and the new inputs to try them on.
  edits: 400
  cases: 400

# How grade scores a class.
grading:
  # The suite's groups, besides a built-in problem's own, which can be changed here too. A rule is
  # all-or-nothing or proportional.
  groups:
    samples: {weight: 10, rule: all-or-nothing}
    # Cases that the teacher added or that regress saved. An empty group counts for nothing.
    saved: {weight: 10, rule: all-or-nothing}
  # The groups that neither the above nor their problem gives a weight share this.
  other_groups: {weight: 90, rule: proportional}
  max_score: 100
  # The rest of a group's cases fail without being run after this many over a limit.
  overruns: 2
  # Cases to search beyond the suite. A failure there is flagged, and changes no score.
  search_cases: 300
  # Runs to spend on minimising a failure for a student's feedback.
  minimise_runs: 400
  # Edits to try on each failing program, when reveal is line or fix.
  fix_edits: 1500
  # The percentage of a case's points to take off for what the real judge would reject. At 100 the
  # case fails.
  penalties:
    needs-input-txt: 0
    needs-output-txt: 0
    class-not-main: 0
    debug-output: 100
    layout: 100
    wording: 100
    exit-status: 100
  # What a feedback page shows. Each adds to the one before: verdict, input (the counterexample),
  # diagnosis, line (where a tested fix is) or fix (the edit itself).
  reveal: diagnosis
  # Whether a page may show a stored case that is no sample: hide or show.
  hidden_cases: hide
  # Beyond total_mb or files, the whole download is refused. Beyond the others, one student's work
  # is not opened, and the mark is held.
  archive:
    total_mb: 1024
    student_mb: 64
    files: 100000
    student_files: 5000
    nesting: 3

limits:
  # For one case, unless the problem has its own: CPU seconds, then megabytes.
  time: 2
  memory: 512
  output: 8
  # For one program: kilobytes of source, and the compiler's CPU seconds and megabytes.
  source_kb: 1024
  compile_time: 30
  compile_memory: 2048
  # Megabytes of compiled programs and precompiled headers to keep between runs.
  cache: 2048

# See docs/languages.md. A file goes to the first language that lists its extension. A file that
# --config names can change single keys of an entry, or add a language:
#
#   perl: {extensions: [.pl], compile: [perl, -c, "{source}"], run: [perl, "{source}"]}
#
# Only extensions and run are required. Commands are lists of words, and go through no shell.
#   compile          Runs in a folder that holds the sources. What it leaves there is {folder}.
#   time, memory     The allowance, which turns a limit into limit * times + plus.
#   environment      Variables for both commands, besides PATH, LANG, HOME and TMPDIR.
#   locate           A command that prints the real tool or its folders, one a line. It runs
#                    unconfined.
#   readable         Further absolute paths that the tools need. {located} is the first path that
#                    locate prints. A prefix's bin, lib, include and their kin are readable already.
#   version          The argument that makes the tool print its version; --version by default.
#   probe            A program that prints "ready". It must work before a compile error or a crash
#                    counts. Without one, the tools are trusted.
#   primer           A correct program, compiled once. Every compilation starts with a copy of the
#                    ~/.cache that it left.
#   newer_standards  For C and C++, the standards to fall back on, oldest first.
#   sanitize         Flags that replace -static for --sanitize.
#   problem_flags    Patterns of the flags that a problem may add; ["*"] allows any.
#   install          The Debian package to suggest.
#   family           c, cpp, python, java, javascript, rust or executable: whose warm start and
#                    treatment of sources to use.
#
# Placeholders:
#   {source}         The main file.
#   {sources}        In compile, the main file and the program's other sources.
#   {includes}       The --include folders; inside a word, joined by colons. Also in environment.
#   {folder}, {class}, {memory}
#                    In run: the compiled files, Java's main class, and the memory limit in MB.
languages:
  cpp:
    extensions: [.cpp, .cc, .cxx, .c++, .cp]
    install: g++
    compile: [g++, "{sources}", -o, Main, -O2, -lm, -static, -std=gnu++17, -DONLINE_JUDGE, -DBOJ]
    run: ["{folder}/Main"]
    sanitize: [-O1, -g1, "-fsanitize=address,undefined", -fno-sanitize-recover=all,
               -D_GLIBCXX_ASSERTIONS]
    newer_standards: [gnu++11, gnu++14, gnu++17, gnu++20, gnu++23]
    problem_flags: &gcc_flags
      - "-@(ansi|pedantic|pedantic-errors|w|lm|pthread|g|O[0-3sg])"
      - "-std=+([a-z0-9+])"
      - "-W*([a-z0-9=+-])"
      - "-[DU]+([A-Za-z0-9_])?(=*([A-Za-z0-9_.]))"
      - "-f?(no-)@(wrapv|trapv|builtin|common|signed-char|unsigned-char|strict-aliasing|permissive|exceptions|rtti)"
    probe: |
      #include <cstdio>
      int main() { std::puts("ready"); }
    family: cpp
  c:
    extensions: [.c]
    install: gcc
    compile: [gcc, "{sources}", -o, Main, -O2, -lm, -static, -std=gnu99, -DONLINE_JUDGE, -DBOJ]
    run: ["{folder}/Main"]
    sanitize: [-O1, -g1, "-fsanitize=address,undefined", -fno-sanitize-recover=all]
    newer_standards: [gnu99, gnu11, gnu2x]
    problem_flags: *gcc_flags
    probe: |
      #include <stdio.h>
      int main(void) { puts("ready"); return 0; }
    family: c
  python:
    extensions: [.py, .py3]
    install: python3
    locate: [python3, -I, -c, "import sys; print(sys.executable, sys.base_prefix, sep='\\n')"]
    compile: [python3, -I, -S, -W, ignore, -c,
              &syntax_check "import sys; sys.tracebacklimit = 0; f = sys.argv[1]; compile(open(f, 'rb').read(), f, 'exec')",
              "{source}"]
    run: [python3, -W, ignore, "{source}"]
    environment:
      PYTHONHASHSEED: 0
      PYTHONDONTWRITEBYTECODE: 1
      PYTHONPATH: "{includes}"
    time: {times: 3, plus: 2}
    memory: {times: 2, plus: 32}
    probe: print("ready")
    family: python
  pypy:
    extensions: [.py]
    install: pypy3
    locate: [pypy3, -I, -c, "import sys; print(sys.executable, sys.base_prefix, sep='\\n')"]
    compile: [pypy3, -I, -S, -W, ignore, -c, *syntax_check, "{source}"]
    run: [pypy3, -W, ignore, "{source}"]
    # Left alone, PyPy sizes its nursery by the processor's cache, which can be hundreds of MB.
    environment:
      PYTHONHASHSEED: 0
      PYTHONDONTWRITEBYTECODE: 1
      PYTHONPATH: "{includes}"
      PYPY_GC_NURSERY: 4MB
    time: {times: 3, plus: 2}
    memory: {times: 2, plus: 128}
    probe: print("ready")
    family: python
  java:
    extensions: [.java]
    install: default-jdk-headless
    locate: [java, "-XshowSettings:properties", -version]
    compile: [javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
              -encoding, UTF-8, "-proc:none", -nowarn, -cp, ".:{includes}", -d, ., "{sources}"]
    run: [java, "-Xmx{memory}m", -Xss512m, "-XX:+UseSerialGC", "-XX:-UsePerfData",
          -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -DBOJ=1, -cp, "{folder}:{includes}", "{class}"]
    time: {times: 2, plus: 1}
    memory: {times: 2, plus: 16}
    problem_flags: [-Werror, "-Xlint?(:+([a-z,-]))"]
    probe: |
      public class Main { public static void main(String[] a) { System.out.println("ready"); } }
    family: java
  javascript:
    extensions: [.js, .cjs, .mjs]
    install: nodejs
    locate: [node, -p, process.execPath]
    compile: [node, --check, "{source}"]
    run: [node, --stack-size=65536, "--max-old-space-size={memory}", "{source}"]
    environment:
      NODE_PATH: "{includes}"
    time: {times: 3, plus: 2}
    memory: {times: 2, plus: 0}
    probe: console.log("ready")
    family: javascript
  rust:
    extensions: [.rs]
    install: rustc
    locate: [rustc, --print, sysroot]
    compile: [rustc, --edition, 2021, -O, -A, warnings, -C, strip=debuginfo, -o, Main, "{source}"]
    run: ["{folder}/Main"]
    probe: fn main() { println!("ready"); }
    family: rust
  go:
    extensions: [.go]
    install: golang-go
    locate: [go, env, GOROOT]
    version: version
    compile: [go, build, -buildmode=exe, -o, Main, "{sources}"]
    run: ["{folder}/Main"]
    readable: ["{located}/src", "{located}/pkg", "{located}/go.env", "{located}/VERSION"]
    # Since 1.20, the standard library comes uncompiled.
    primer: |
      package main
      import (_ "bufio"; _ "container/heap"; _ "fmt"; _ "math"; _ "os"; _ "sort"; _ "strings")
      func main() {}
    # With no folder for its settings, go starts no telemetry.
    environment:
      CGO_ENABLED: 0
      GOMAXPROCS: 2
      GOPROXY: "off"
      GOTOOLCHAIN: local
      XDG_CONFIG_HOME: /dev/null
    time: {times: 1, plus: 2}
    memory: {times: 1, plus: 512}
    probe: |
      package main
      import "fmt"
      func main() { fmt.Println("ready") }
  kotlin:
    extensions: [.kt]
    install: kotlin
    locate: [java, "-XshowSettings:properties", -version]
    version: -version
    compile: [kotlinc, -J-Xmx1g, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
              "-J-XX:-UsePerfData", "-J-XX:-PrintWarnings", -J-Djava.io.tmpdir=., -nowarn,
              -include-runtime, -d, Main.jar, "{sources}"]
    run: [java, "-Xmx{memory}m", -Xss512m, "-XX:+UseSerialGC", "-XX:-UsePerfData",
          -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -DBOJ=1, -jar, "{folder}/Main.jar"]
    time: {times: 2, plus: 1}
    memory: {times: 2, plus: 16}
    probe: fun main() { println("ready") }
  csharp:
    extensions: [.cs]
    install: mono-mcs libmono-system-numerics4.0-cil
    compile: [mcs, -optimize+, -debug, -unsafe, "-warn:0", "-langversion:latest", "-codepage:utf8",
              "-define:ONLINE_JUDGE;BOJ", "-r:System.Numerics", "-out:Main.exe", "{sources}"]
    run: [mono, --debug, "{folder}/Main.exe"]
    readable: [/etc/mono]
    environment:
      MONO_DISABLE_SHARED_AREA: 1
    time: {times: 2, plus: 1}
    memory: {times: 2, plus: 16}
    probe: class Probe { static void Main() { System.Console.WriteLine("ready"); } }
  # A compiled program, which is also recognised by its content.
  executable:
    extensions: []
    run: ["{source}"]
    family: executable
