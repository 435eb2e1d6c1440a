// What the pages of the offline app need beyond those of a server.

import { byID } from './site.js';

/** A browser stops a service worker after 30 idle seconds, and the engine in it would have to start again. */
const WAKE_EVERY = 20_000;

function wake() {
  if (!document.hidden) navigator.serviceWorker?.controller?.postMessage('wake');
}

addEventListener('pageshow', wake);
document.addEventListener('visibilitychange', wake);
setInterval(wake, WAKE_EVERY);

// An app on an iPhone's home screen has no other Back button.
byID('ui-back').hidden = !matchMedia('(display-mode: standalone)').matches || history.length < 2;
byID('ui-back').addEventListener('click', () => history.back());
