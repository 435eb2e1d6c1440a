// The files that the engine can read. Go reaches files through a global `fs` with Node's
// interface, so the library and the packs are opened by the same code as on a server.

import { PIECE_SIZE } from './store.js';

/**
 * @typedef {{ inode: number, size: number, load: (index: number) => Promise<Uint8Array> }} Mounted
 * @typedef {(error: Error | null, result?: unknown) => void} Callback
 */

/** 24 MB of pieces stay in memory. */
const CACHED_PIECES = 96;
const READ_ONLY_FILE = 0o100444;

/** @type {Map<string, Mounted>} */
const mounted = new Map();
/** @type {Map<number, { file: Mounted, position: number }>} */
const opened = new Map();
/** @type {Map<string, Uint8Array>} in order of use */
const cache = new Map();
let lastDescriptor = 2; // standard error
let lastInode = 0;

/**
 * Makes a file readable. What is at a path never changes.
 * @param {string} path
 * @param {number} size
 * @param {Mounted['load']} load returns one of its pieces
 */
export function mount(path, size, load) {
  if (!mounted.has(path)) mounted.set(path, { inode: ++lastInode, size, load });
}

/** @param {'ENOENT' | 'EIO'} code */
function failure(code) {
  return Object.assign(new Error(code), { code });
}

/**
 * @param {Mounted | undefined} file
 * @param {Callback} done
 */
function describe(file, done) {
  if (!file) return done(failure('ENOENT'));
  done(null, {
    ino: file.inode, size: file.size, mode: READ_ONLY_FILE, isDirectory: () => false,
    dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: PIECE_SIZE, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0,
  });
}

/**
 * Reads up to the end of one piece. Go asks again for the rest.
 * @param {number} descriptor
 * @param {Uint8Array} buffer
 * @param {number} offset
 * @param {number} length
 * @param {number | null} position null to go on from the last read
 * @param {Callback} done
 */
function read(descriptor, buffer, offset, length, position, done) {
  const handle = opened.get(descriptor);
  if (!handle) return done(failure('EIO'));
  const start = position ?? handle.position;
  if (start >= handle.file.size) return done(null, 0);
  const index = Math.floor(start / PIECE_SIZE);
  const key = `${handle.file.inode} ${index}`;

  /** @param {Uint8Array} piece */
  const copyFrom = (piece) => {
    cache.delete(key);
    cache.set(key, piece);
    if (cache.size > CACHED_PIECES) cache.delete(cache.keys().next().value ?? '');
    const bytes = piece.subarray(start % PIECE_SIZE, start % PIECE_SIZE + length);
    buffer.set(bytes, offset);
    if (position === null) handle.position += bytes.length;
    done(null, bytes.length);
  };
  const cached = cache.get(key);
  if (cached) copyFrom(cached);
  else handle.file.load(index).then(copyFrom, () => done(failure('EIO')));
}

/** The calls with which Go reads. Those that would write are left to fail. */
export const readOnlyCalls = {
  read,
  /** @type {(path: string, flags: number, mode: number, done: Callback) => void} */
  open(path, _flags, _mode, done) {
    const file = mounted.get(path);
    if (!file) return done(failure('ENOENT'));
    opened.set(++lastDescriptor, { file, position: 0 });
    done(null, lastDescriptor);
  },
  /** @type {(descriptor: number, done: Callback) => void} */
  close(descriptor, done) {
    opened.delete(descriptor);
    done(null);
  },
  /** @type {(descriptor: number, done: Callback) => void} */
  fstat: (descriptor, done) => describe(opened.get(descriptor)?.file, done),
  /** @type {(path: string, done: Callback) => void} */
  stat: (path, done) => describe(mounted.get(path), done),
  /** @type {(path: string, done: Callback) => void} */
  lstat: (path, done) => describe(mounted.get(path), done),
};
