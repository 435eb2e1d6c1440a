// The installed packs, in IndexedDB. A pack's library is stored in pieces under a new id, and is
// installed by the one transaction that writes its record. Whatever fails before that changes no pack.

/**
 * @typedef {object} Description what a pack says of itself
 * @property {string} name a pack replaces the one of the same name
 * @property {string} title
 * @property {string} description
 * @property {number} documents
 * @property {string} digest of the library's content
 * @property {number} bytes of the library
 *
 * @typedef {Description & { id: string, listedAs?: string }} Pack listedAs is its name in the catalog, if it came from there
 */

export const PIECE_SIZE = 256 * 1024;

/** The app's address. This file is in app/VERSION/ below it. */
export const ROOT = new URL('../../', import.meta.url);

/** Keeps apart the storage of two apps on one host. */
export const NAMESPACE = `rfcpipe ${ROOT.pathname}`;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAMESPACE, 1);
    const forget = () => { connection = undefined; };
    request.onupgradeneeded = () => {
      request.result.createObjectStore('packs', { keyPath: 'name' });
      request.result.createObjectStore('pieces');
    };
    request.onsuccess = () => {
      request.result.onclose = forget;
      request.result.onversionchange = () => {
        request.result.close();
        forget();
      };
      resolve(request.result);
    };
    request.onerror = () => {
      forget();
      reject(request.error);
    };
  });
  return connection;
}

/**
 * Runs work in a transaction, and returns the result of its request once all is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(packs: IDBObjectStore, pieces: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const transaction = (await connect()).transaction(['packs', 'pieces'], mode);
  const request = work(transaction.objectStore('packs'), transaction.objectStore('pieces'));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error('the browser refused to store it'));
  });
}

/** @returns {Promise<Pack[]>} */
export function installedPacks() {
  return transact('readonly', (packs) => packs.getAll());
}

/**
 * @param {string} id
 * @param {number} index
 * @returns {Promise<Uint8Array>}
 */
export async function readPiece(id, index) {
  const piece = await transact('readonly', (_, pieces) => pieces.get([id, index]));
  if (!piece) throw new Error('a piece of the pack is missing');
  return piece;
}

/**
 * @param {string} id
 * @param {number} index
 * @param {Uint8Array} piece
 */
export function writePiece(id, index, piece) {
  return transact('readwrite', (_, pieces) => pieces.put(piece, [id, index]));
}

/** @param {Pack} pack whose pieces are all written */
export function commit(pack) {
  return transact('readwrite', (packs) => packs.put(pack));
}

/** @param {Pack} pack */
export function remove(pack) {
  return transact('readwrite', (packs) => packs.delete(pack.name));
}

/** Frees the pieces of packs that were removed, replaced or never finished. No install may be running. */
export async function sweep() {
  const inUse = new Set((await installedPacks()).map((pack) => pack.id));
  await transact('readwrite', (_, pieces) => {
    const request = pieces.openKeyCursor();
    request.onsuccess = () => {
      const cursor = request.result;
      if (!cursor) return;
      const [id] = /** @type {[string, number]} */ (cursor.key);
      const afterLast = [id, Infinity];
      if (!inUse.has(id)) pieces.delete(IDBKeyRange.bound([id, 0], afterLast));
      cursor.continue(afterLast);
    };
    return request;
  });
}
