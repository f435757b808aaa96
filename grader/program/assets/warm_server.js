// The warm server for JavaScript: warm_server.js SCRIPT. Every case runs in a new context, with new
// built-in objects and streams, and ends when the event loop is empty. A program sees only the part
// of Node that is listed here. If it asks for more, the server ends and the case is judged fresh.
'use strict';

const fs = require('fs');
const path = require('path');
const readline = require('readline');
const {Writable} = require('stream');
const vm = require('vm');

const REQUESTS = 3;
const REPLIES = 4;
const LENGTH_BYTES = 4;
const LONGEST_REQUEST = 4096;
const UNSUPPORTED = 70;
const EXITED = Symbol('exited');

const FS_CALLS = ['readFileSync', 'readSync', 'writeFileSync', 'writeSync', 'existsSync'];
const SHARED_GLOBALS = {
  Buffer,
  TextDecoder,
  TextEncoder,
  performance,
  queueMicrotask,
  clearTimeout,
  clearImmediate
};

const file = process.argv[2];
const script = new vm.Script(
    `(function (exports, require, module, __filename, __dirname) {${
        fs.readFileSync(file, 'utf8').replace(/^#!/, '//')}\n})`,
    {filename: file});

// Ends the server when the program reads a property that `known` lacks.
function only(known) {
  return new Proxy(known, {
    get: (target, name) =>
        name in target || typeof name === 'symbol' ? target[name] : process.exit(UNSUPPORTED),
  });
}

class Case {
  ended = false;
  status = 0;
  // What could keep the event loop alive after the program has ended.
  cancels = [];

  constructor(words) {
    const owner = this;
    let stdin;
    this.process = only({
      argv: [process.argv[0], file, ...words],
      env: {...process.env},
      platform: process.platform,
      exitCode: undefined,
      get stdin() {
        return stdin ??= owner.input();
      },
      stdout: this.output(process.stdout),
      stderr: this.output(process.stderr),
      exit: (status) => this.exit(status),
      nextTick: process.nextTick,
      hrtime: process.hrtime,
    });
  }

  input() {
    const stream = fs.createReadStream(null, {fd: 0, autoClose: false});
    this.cancels.push(() => stream.removeAllListeners('data').removeAllListeners('end').pause());
    // Destroying the stream must leave the descriptor open for the next case.
    stream._destroy = (error, done) => done(error);
    return stream;
  }

  // Falls silent at the end, after which a real program could print no more.
  output(target) {
    const stream = new Writable({
      decodeStrings: false,
      write: (chunk, encoding, done) => {
        if (!this.ended) target.write(chunk, encoding);
        done();
      },
    });
    return Object.assign(stream, {fd: target.fd});
  }

  timer(set, clear) {
    return (...words) => {
      if (this.ended) throw EXITED;
      const timer = set(...words);
      this.cancels.push(() => clear(timer));
      return timer;
    };
  }

  end(status) {
    if (this.ended) return;
    this.ended = true;
    this.status = Number(status ?? this.process.exitCode ?? 0);
    // A fresh process would lose what it has not yet written.
    if (process.stdout.writableLength > 0) process.exit(this.status);
    for (const cancel of this.cancels) cancel();
  }

  exit(status) {
    this.end(status);
    throw EXITED;
  }

  modules() {
    const call = (name) => (...words) => {
      if (this.ended) throw EXITED;
      return fs[name](...words);
    };
    return {
      fs: only(Object.fromEntries(FS_CALLS.map((name) => [name, call(name)]))),
      path: {...path},
      process: this.process,
      readline: only({createInterface: readline.createInterface}),
    };
  }

  run() {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    const global = vm.runInContext('globalThis', context);
    Object.assign(global, SHARED_GLOBALS, {
      global,
      process: this.process,
      console: new console.Console(this.process.stdout, this.process.stderr),
      setTimeout: this.timer(setTimeout, clearTimeout),
      setImmediate: this.timer(setImmediate, clearImmediate),
    });
    const modules = only(this.modules());
    const module = {exports: new global.Object(), filename: file};
    const require = Object.assign((name) => modules[name.replace(/^node:/, '')], {main: module});
    script.runInContext(context).call(
        module.exports, module.exports, require, module, file, path.dirname(file));
  }
}

let current = null;

function serve() {
  current?.end();
  const status = BigInt((current?.status ?? 0) & 255);
  fs.writeSync(REPLIES, BigInt64Array.of(status << 8n, 0n, 0n));
  const request = Buffer.allocUnsafe(LONGEST_REQUEST);
  const size = fs.readSync(REQUESTS, request);
  if (size === 0) process.exit();
  current = new Case(request.toString('utf8', LENGTH_BYTES, size).split('\0').slice(0, -1));
  setImmediate(() => current.run());
}

process.on('uncaughtException', (error) => {
  if (!current.ended) console.error(error);
  current.end(1);
});
process.on('beforeExit', serve);
