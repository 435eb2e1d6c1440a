// Putting the app itself on the device.

import { ROOT } from './store.js';

/** The name of the folder that this file is in. */
export const VERSION = new URL('.', import.meta.url).pathname.split('/').at(-2) ?? '';

const NOT_STORED = 'its files could not be fetched, or there is not enough free storage space';

/** Has a new version take over, if one is stored and waits. No page should be loading. */
export async function switchVersion() {
  const registration = await navigator.serviceWorker?.getRegistration(ROOT);
  if (registration?.scope === ROOT.href) registration.waiting?.postMessage('take over');
}

/** Registers the service worker, and waits until that has stored the app's files. */
export async function setUp() {
  if (!('serviceWorker' in navigator)) throw new Error('this browser has no service workers, as in a private window');
  const script = new URL('sw.js', ROOT);
  const earlier = await navigator.serviceWorker.getRegistration(ROOT);
  if (earlier?.scope === ROOT.href && earlier.active) {
    if (await caches.match(new URL('engine.wasm', import.meta.url))) {
      earlier.update().catch(() => {}); // there may be no network
      return;
    }
    // The files were deleted, or are of another version. Only a new worker fetches them, and a new address makes one.
    script.search = String(Date.now());
  }
  const registration = await navigator.serviceWorker.register(script, { type: 'module', updateViaCache: 'none' });
  const worker = registration.installing ?? registration.waiting;
  while (worker && worker.state !== 'activated') {
    if (worker.state === 'redundant') throw new Error(NOT_STORED);
    if (worker.state === 'installed') worker.postMessage('take over');
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
}
