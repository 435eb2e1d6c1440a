// Keeps the reading place, through Back, Forward and a reload, and in the app from one visit to the next.
//
// A browser remembers pixels from the top, which are wrong in a long document, where sections
// have only a guessed height until they are seen. This remembers a paragraph.

import { add, entriesOf } from './lists.js';
import { IN_APP, byID, load, save } from './site.js';
import { entryOf, idOf, main, placeInView, readingLine, tell } from './text.js';

/** @typedef {{ id: string, share?: number }} Place share is how much of the element is above the reading line; without one, it lands as a link's target does */

/** Milliseconds for which a restored place is held while the sections around it get their true height. */
const SETTLING = 600;
/** Milliseconds between the last scroll and writing the history. */
const PAUSE = 300;
/** Milliseconds for which the note on a resumed place shows. */
const NOTE_SHOWN = 6000;

/** @type {Place} */
let latest = { id: '' };
let holdUntil = 0;
let timer = 0;

/** Returns the key of the current entry of the tab's history, and gives it one if it has none. */
function entryKey() {
  if (!history.state?.key) history.replaceState({ key: `place ${Math.random()}` }, '');
  return history.state.key;
}

function note() {
  if (performance.now() < holdUntil) return;
  const element = placeInView();
  const box = element?.getBoundingClientRect();
  latest = element && box ? { id: element.id, share: (readingLine() - box.top) / (box.height || 1) } : { id: '' };
  save('sessionStorage', entryKey(), latest);
  clearTimeout(timer);
  timer = setTimeout(writeHistory, PAUSE);
}

function writeHistory() {
  add('history', { ...entryOf(document.getElementById(latest.id) ?? undefined), share: latest.share });
}

/** @param {Place} place */
function goTo(place) {
  const element = document.getElementById(place.id);
  latest = place;
  holdUntil = performance.now() + SETTLING;
  const hold = () => {
    if (latest !== place || performance.now() >= holdUntil) return;
    if (element && place.share === undefined) {
      element.scrollIntoView();
    } else if (element) {
      const box = element.getBoundingClientRect();
      const astray = box.top + (place.share ?? 0) * box.height - readingLine();
      if (Math.abs(astray) >= 1) scrollBy(0, astray);
    } else {
      scrollTo(0, 0);
    }
    requestAnimationFrame(hold);
  };
  hold();
}

function letGo() {
  holdUntil = 0;
}

/** Returns to the place of the current history entry, and reports whether that has one. */
function restore() {
  const place = /** @type {Place | null} */ (history.state?.key && load('sessionStorage', history.state.key));
  if (place) goTo(place);
  else holdTarget();
  return Boolean(place);
}

/** Keeps the address's target in a long document from sliding away. Firefox does not always make up for the section above growing. */
function holdTarget() {
  const id = idOf(location);
  if (main.matches('.long') && document.getElementById(id)) goTo({ id });
  else letGo();
}

/** Returns to where this document was left, unless the address names a place or comes with a message. */
function resume() {
  const last = entriesOf('history').find((entry) => entry.doc === main.dataset.doc);
  if (location.hash || main.querySelector('.notice') || !last || !document.getElementById(last.id)) return;
  goTo(last);
  save('sessionStorage', entryKey(), latest);
  const link = Object.assign(document.createElement('a'), { href: '#ui-main', textContent: 'Go to the top' });
  tell('You left off here. ', link);
  setTimeout(() => {
    if (link.isConnected) byID('ui-message').hidden = true;
  }, NOTE_SHOWN);
}

export function keepPlace() {
  if (save('sessionStorage', 'works', true)) history.scrollRestoration = 'manual';
  if (!restore() && IN_APP) resume();
  timer = setTimeout(writeHistory, PAUSE);
  note();

  addEventListener('scroll', note, { passive: true });
  addEventListener('popstate', restore);
  addEventListener('pageshow', (event) => {
    // At the end of loading, a browser may go to the address's fragment once more.
    if (event.persisted || holdUntil > 0) restore();
  });
  addEventListener('pagehide', writeHistory);
  addEventListener('relayout', () => goTo(latest));
  for (const type of ['wheel', 'touchstart', 'pointerdown', 'keydown']) addEventListener(type, letGo, { passive: true });
  // A link may be followed before the scroll that led to it has been noted.
  addEventListener('click', note, { capture: true });
}
