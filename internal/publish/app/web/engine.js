// Starts the engine: the Go program in ../engine, compiled to WebAssembly.

import './wasm_exec.js';
import { mount, readOnlyCalls } from './files.js';
import { readPiece } from './store.js';

/**
 * @typedef {object} UnpackOptions
 * @property {{ bytes: number, sha256: string } | undefined} listed what the catalog says of the file
 * @property {number} pieceSize
 * @property {(piece: Uint8Array, total: number) => Promise<void>} store takes the library, piece by piece
 *
 * @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer> }} Answer
 *
 * @typedef {object} Engine
 * @property {(base: string, address: string, packs: { title: string, path: string }[]) => Promise<Answer>} respond
 * @property {(path: string, options: UnpackOptions) => Promise<import('./store.js').Description>} unpack
 * @property {(path: string, digest: string) => Promise<void>} check
 */

/** Where the service worker keeps the module, unzipped. */
export const MODULE_URL = new URL('engine.wasm', import.meta.url).href;

/** @type {Promise<Engine> | undefined} */
let running;
/** @type {WebAssembly.Memory | undefined} */
let memory;

/** Returns the engine, which is started anew if it has ended. */
export function engine() {
  running ??= start().catch((error) => {
    running = undefined;
    throw error;
  });
  return running;
}

/** Returns the bytes that the engine has taken. It never gives any back. */
export function memoryInUse() {
  return memory?.buffer.byteLength ?? 0;
}

/** @returns {Promise<Engine>} */
async function start() {
  const module = await caches.match(MODULE_URL);
  if (!module) throw new Error('the browser has deleted a part of the app');
  Object.assign(globalThis.fs, readOnlyCalls);
  const go = new Go();
  // Go's collector has no second thread here, so it runs less often than on a server until memory gets dear.
  go.env = { GOGC: '400', GOMEMLIMIT: '160MiB' };
  const { instance } = await WebAssembly.instantiateStreaming(module, go.importObject);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  return new Promise((resolve, reject) => {
    globalThis.rfcpipeStarted = resolve;
    go.run(instance).catch(reject).finally(() => {
      running = undefined;
      reject(new Error('the engine ended'));
    });
  });
}

/**
 * Lets the engine read a pack's library, and returns its path.
 * @param {import('./store.js').Pack} pack
 */
export function mountLibrary(pack) {
  const path = `/${pack.id}`;
  mount(path, pack.bytes, (index) => readPiece(pack.id, index));
  return path;
}
