// A worker that installs one pack. It has an engine of its own, whose memory is freed when it ends.

import { engine, mountLibrary } from './engine.js';
import { mount } from './files.js';
import { PIECE_SIZE, ROOT, commit, writePiece } from './store.js';

/**
 * @typedef {{ name: string, bytes: number, sha256: string, title: string, description?: string, documents: number, digest: string }} Listed a pack of the catalog
 * @typedef {{ listed: Listed } | { file: File }} Order
 * @typedef {{ step: string, share?: number } | { installed: import('./store.js').Pack } | { cause: string }} Report
 */

/** @param {Report} message */
function report(message) {
  postMessage(message);
}

/** @param {Listed} listed */
async function download(listed) {
  report({ step: 'Downloading', share: 0 });
  const response = await fetch(new URL(encodeURIComponent(listed.name), ROOT), { cache: 'no-store' })
    .catch(() => { throw new Error('the server cannot be reached'); });
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(bytes, stream) {
      received += bytes.length;
      if (received > listed.bytes) throw new RangeError();
      report({ step: 'Downloading', share: received / listed.bytes });
      stream.enqueue(bytes);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob().catch((error) => {
    if (error?.name === 'QuotaExceededError') throw error;
    if (received > listed.bytes) throw new Error('the download is larger than the catalog says, and so is another file');
    throw new Error(`the download broke off after ${received} of ${listed.bytes} bytes`);
  });
}

/** @param {Order} order */
async function install(order) {
  const listed = 'listed' in order ? order.listed : undefined;
  const file = 'file' in order ? order.file : await download(order.listed);
  const path = `/${'file' in order ? order.file.name : order.listed.name}`;
  report({ step: 'Checking' });
  mount(path, file.size, async (index) => new Uint8Array(await file.slice(index * PIECE_SIZE, (index + 1) * PIECE_SIZE).arrayBuffer()));

  const id = crypto.randomUUID();
  let stored = 0;
  /** @type {unknown} */
  let storageError;
  /** @type {import('./engine.js').UnpackOptions['store']} */
  async function store(piece, total) {
    try {
      await writePiece(id, stored++, piece);
    } catch (error) {
      storageError = error;
      throw error;
    }
    report({ step: 'Installing', share: stored * PIECE_SIZE / total });
  }

  const { unpack, check } = await engine();
  // The engine would blame the pack for a failure to store it.
  const description = await unpack(path, { listed, pieceSize: PIECE_SIZE, store }).catch((error) => {
    throw storageError ?? new Error(error.message.replaceAll(path, path.slice(1)));
  });
  const pack = { ...description, id, listedAs: listed?.name };
  await check(mountLibrary(pack), pack.digest);
  await commit(pack);
  return pack;
}

addEventListener('message', async (event) => {
  try {
    report({ installed: await install(/** @type {MessageEvent<Order>} */ (event).data) });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    const withShortHashes = message.replace(/\b([0-9a-f]{8})[0-9a-f]{56}\b/g, '$1');
    report({ cause: name === 'QuotaExceededError' ? 'there is not enough free storage space on this device' : withShortHashes });
  }
});
