// Installing and removing packs. One job runs at a time, among all tabs.

import { NAMESPACE, remove, sweep } from './store.js';

/** Holds the title of the pack being installed, and so outlives only a page that is closed meanwhile. */
const UNFINISHED = `${NAMESPACE} unfinished`;

/**
 * Runs work unless another tab has a job, and then frees what is left over.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function alone(work) {
  return navigator.locks.request(NAMESPACE, { ifAvailable: true }, async (lock) => {
    if (!lock) throw new Error('another tab is installing a pack');
    try {
      return await work();
    } finally {
      await sweep().catch(() => {}); // the next job tries again
    }
  });
}

/**
 * @param {import('./installer.js').Order} order
 * @param {string} title
 * @param {(step: string, share?: number) => void} show is told of the progress
 * @param {AbortSignal} signal
 * @returns {Promise<import('./store.js').Pack>}
 */
export function install(order, title, show, signal) {
  return alone(async () => {
    signal.throwIfAborted();
    const installer = new Worker(new URL('installer.js', import.meta.url), { type: 'module' });
    try {
      localStorage.setItem(UNFINISHED, title);
      return await new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        installer.onerror = (event) => reject(new Error(event.message || 'the installer did not start'));
        installer.onmessage = (/** @type {MessageEvent<import('./installer.js').Report>} */ { data }) => {
          if ('installed' in data) resolve(data.installed);
          else if ('cause' in data) reject(new Error(data.cause));
          else show(data.step, data.share);
        };
        installer.postMessage(order);
      });
    } finally {
      installer.terminate();
      localStorage.removeItem(UNFINISHED);
    }
  });
}

/** @param {import('./store.js').Pack} pack */
export function uninstall(pack) {
  return alone(() => remove(pack));
}

/**
 * Clears up after an install whose page was closed, and returns the title of its pack.
 * While another tab has a job, it waits for the end of that.
 * @returns {Promise<string | null>}
 */
export async function takeUnfinished() {
  if (localStorage.getItem(UNFINISHED) === null) return null;
  return navigator.locks.request(NAMESPACE, async () => {
    const title = localStorage.getItem(UNFINISHED);
    await sweep();
    localStorage.removeItem(UNFINISHED);
    return title;
  });
}
