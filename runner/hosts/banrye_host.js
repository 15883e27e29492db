// The warm host for JavaScript. Usage: banrye_host.js PROGRAM [ARGUMENT...]
//
// Each case runs in a fresh context, with built-in objects of its own. Nothing of Node.js is in it
// but what `standIn` makes: the few ways in which contest programs read and print. A program that
// reaches for anything else has disturbed the host, and runs in fresh processes from then on.

"use strict";

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

const REQUEST_FD = 198;
const REPLY_FD = 199;
const HALT = Symbol("process.exit");

/**
 * What a case's context is given. Only text and numbers pass through it, but for `format`.
 * @typedef {object} Outside
 * @property {string} input
 * @property {string[]} argv
 * @property {(descriptor: number, text: string) => void} write
 * @property {(values: unknown[]) => string} format
 * @property {(status: number) => never} exit
 * @property {(what: string) => never} refuse
 */

/**
 * Runs inside the context, so that every object that the program sees belongs to that one case.
 * @param {Outside} outside
 * @param {string[]} nodeGlobals the names of what Node.js has beyond the language
 * @returns {{ require: (name: string) => unknown, readInput: () => void, status: () => number }}
 */
function standIn({ input, argv, write, format, exit, refuse }, nodeGlobals) {
  /** @type {(name: string, members: Record<PropertyKey, any>) => any} */
  const only = (name, members) =>
    new Proxy(members, { get: (it, key) => (key in it || typeof key === "symbol" ? it[key] : refuse(`${name}.${key}`)) });
  let isRead = false;
  const take = () => (isRead ? refuse("its input twice") : ((isRead = true), input));
  /** @type {(encoding: unknown, text: string) => unknown} */
  const decoded = (encoding, text) =>
    encoding === undefined
      ? only("Buffer", { toString: (/** @type {unknown} */ it = "utf8") => decoded(it, text) })
      : /^utf-?8$/i.test(String(/** @type {any} */ (encoding).encoding ?? encoding))
        ? text
        : refuse("an encoding");
  /** @type {(descriptor: number) => (text: unknown, ...rest: unknown[]) => boolean} */
  const writer = (descriptor) => (text, ...rest) =>
    typeof text === "string" && rest.length === 0 ? (write(descriptor, text), true) : refuse("a write that is not of text");

  /** @type {Record<string, Function[]>} */
  const listeners = { line: [], close: [], data: [], end: [] };
  /** @type {(name: string, events: string[], members: object) => any} */
  const emitter = (name, events, members) => {
    /** @type {(event: string, listener: Function) => unknown} */
    const on = (event, listener) => (events.includes(event) ? (listeners[event].push(listener), self) : refuse(`the event ${event}`));
    const self = only(name, { ...members, on });
    return self;
  };
  /** @type {(event: string, ...values: unknown[]) => void} */
  const emit = (event, ...values) => listeners[event].slice().forEach((listener) => listener(...values));
  /** @type {unknown} */
  let stdinEncoding;
  let [hasLines, isClosed] = [false, false];
  const close = () => isClosed || ((isClosed = true), emit("close"));
  const stdin = emitter("stdin", ["data", "end"], { fd: 0, resume() {}, setEncoding: (/** @type {unknown} */ it) => (stdinEncoding = it) });
  const [stdout, stderr] = [1, 2].map((fd) => only("stdout", { fd, write: writer(fd) }));
  const process = only("process", { stdin, stdout, stderr, argv: [...argv], platform: "linux", exitCode: undefined, exit: (status = process.exitCode) => exit(status ?? 0) });
  /** @type {(descriptor: number) => (...values: unknown[]) => void} */
  const logger = (descriptor) => (...values) => write(descriptor, `${format(values)}\n`);
  const console = only("console", { log: logger(1), info: logger(1), error: logger(2), warn: logger(2) });

  /** @type {Record<string, unknown>} */
  const modules = {
    process,
    fs: only("fs", {
      /** @type {(path: any, encoding: unknown) => unknown} */
      readFileSync: (path, encoding) => (path === 0 || /^(\.?\/)?dev\/stdin$/.test(path) ? decoded(encoding, take()) : refuse("a file")),
    }),
    readline: only("readline", {
      createInterface(/** @type {any} */ options) {
        if (hasLines || (options !== stdin && (options.input !== stdin || options.terminal))) refuse("readline on a terminal");
        hasLines = true;
        return emitter("readline", ["line", "close"], { close, [Symbol.asyncIterator]: () => refuse("for await") });
      },
    }),
  };
  for (const name of nodeGlobals) {
    const get = () => refuse(name);
    /** @param {unknown} value */
    const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
  Object.assign(globalThis, { process, console, global: globalThis });

  /** What the event loop does once the program's top level has run. */
  function readInput() {
    if (!hasLines && listeners.data.length === 0) return;
    if (isClosed || (hasLines && listeners.data.length > 0)) refuse("its input in an odd way");
    const text = take();
    const lines = hasLines ? text.split(/\r\n|\n|\r/) : [];
    const unfinished = lines.pop();
    if (text) emit("data", decoded(stdinEncoding, text));
    // All the lines of one chunk come, even after `close`.
    lines.forEach((line) => emit("line", line));
    if (unfinished && !isClosed) emit("line", unfinished);
    close();
    emit("end");
  }
  return { require: (name) => modules[name.replace(/^node:/, "")] ?? refuse(`the module ${name}`), readInput, status: () => process.exitCode ?? 0 };
}

const path = process.argv[2];
const source = fs.readFileSync(path, "utf8").replace(/^#!.*/, "");
const program = new vm.Script(`(function (exports, require, module) {${source}\n})`, { filename: path });
const makeStandIn = new vm.Script(`"use strict"; (${standIn})`);
const makeModule = new vm.Script("({ exports: {} })");
const inEveryContext = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const allGlobals = [...Object.getOwnPropertyNames(globalThis), "__dirname", "__filename"];
const nodeGlobals = allGlobals.filter((name) => !inEveryContext.has(name) && source.includes(name));

/** @returns {string} the reply */
function runCase() {
  const printed = ["", "", ""];
  /** @type {string | undefined} */
  let reply;
  /** @type {(line: string) => never} */
  const end = (line) => {
    reply ??= line;
    throw HALT;
  };
  /** @type {Outside} */
  const outside = {
    input: fs.readFileSync(0, "utf8"),
    argv: [process.argv[0], ...process.argv.slice(2)],
    write: (descriptor, text) => void (reply ?? (printed[descriptor] += text)),
    format: (values) => util.format(...values),
    exit: (status) => end(`exit ${status & 0xff} 0`),
    refuse: (what) => end(`disturbed uses ${what}`),
  };
  try {
    if (/\b(async|Promise|import)\b/.test(source)) outside.refuse("promises");
    const context = vm.createContext();
    const { require, readInput, status } = makeStandIn.runInContext(context)(outside, nodeGlobals);
    const module = makeModule.runInContext(context);
    require.main = module;
    program.runInContext(context).call(module.exports, module.exports, require, module);
    readInput();
    outside.exit(status());
  } catch (error) {
    if (reply === undefined) printed[2] += `${util.inspect(error)}\n`;
  }
  for (const descriptor of [1, 2]) if (printed[descriptor]) fs.writeFileSync(descriptor, printed[descriptor]);
  return reply ?? "exit 1 0";
}

fs.writeSync(REPLY_FD, "ready\n");
while (fs.readSync(REQUEST_FD, Buffer.alloc(1)) > 0) fs.writeSync(REPLY_FD, `${runCase()}\n`);
