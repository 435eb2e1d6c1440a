// A card with the start of a cited place, while a link to it has the pointer or the focus.

import { ROOT, pathOf } from './site.js';

/** Milliseconds before a card comes, and before it goes. */
const DELAY = 300;
const GAP = 8;

const card = Object.assign(document.createElement('aside'), { className: 'card', hidden: true, ariaLabel: 'Preview' });
document.body.append(card);

/** @type {Map<string, Promise<string>>} */
const previews = new Map();
/** @type {HTMLAnchorElement | null} */
let wanted = null;
let timer = 0;

/**
 * Returns the ref that a link of the text leads to, or '' for any other link.
 * @param {HTMLAnchorElement} link
 */
function refOf(link) {
  const doc = /^rfc\/([^/.]+)$/.exec(pathOf(link))?.[1];
  const inText = link.closest('main.document') && !link.closest('.self, .tabs, .source');
  return doc && inText ? doc + decodeURIComponent(link.hash) : '';
}

/**
 * Returns a preview's markup, or '' if there is none.
 * @param {string} ref
 */
function load(ref) {
  const markup = previews.get(ref) ?? fetch(`${ROOT}preview?ref=${encodeURIComponent(ref)}`)
    .then((response) => (response.ok ? response.text() : ''))
    .catch(() => (previews.delete(ref), ''));
  previews.set(ref, markup);
  return markup;
}

/** @param {HTMLAnchorElement} link */
async function show(link) {
  const markup = await load(refOf(link));
  if (link !== wanted) return;
  card.innerHTML = markup; // escaped by the server
  card.hidden = markup === '';
  card.scrollTop = 0;
  const box = link.getBoundingClientRect();
  const fitsBelow = box.bottom + GAP + card.offsetHeight < innerHeight;
  card.style.top = `${scrollY + (fitsBelow ? box.bottom + GAP : box.top - GAP - card.offsetHeight)}px`;
  card.style.left = `${Math.max(Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - GAP), GAP)}px`;
}

function hide() {
  clearTimeout(timer);
  wanted = null;
  card.hidden = true;
}

/** @param {EventTarget | null} target what has the pointer or the focus */
function follow(target) {
  if (!(target instanceof Element)) return;
  const link = target.closest('a');
  if (link && link === wanted) return;
  clearTimeout(timer);
  wanted = link && refOf(link) ? link : null;
  if (wanted) timer = setTimeout(show, DELAY, wanted);
  else if (!card.contains(target)) timer = setTimeout(hide, DELAY);
}

document.addEventListener('pointerover', (event) => {
  if (event.pointerType === 'mouse') follow(event.target);
});
document.addEventListener('focusin', (event) => {
  if (event.target instanceof Element && event.target.matches(':focus-visible')) follow(event.target);
});
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') hide();
});
document.addEventListener('click', (event) => {
  if (event.target instanceof Element && event.target.closest('a')) hide();
});
