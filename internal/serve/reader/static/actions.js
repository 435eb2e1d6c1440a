// The buttons that copy a link to a place, copy its citation, or bookmark it.

import { add, isBookmarked, remove } from './lists.js';
import { ROOT, byID } from './site.js';
import { entryOf, main, neighbourOf, paragraphAt, placeInView, readingLine, sectionInView, tell } from './text.js';

/** What the page adds to the RFC's text. */
const ADDED = '.erratum, .amendment, .aside, .furniture, summary';
/** Elements between which a selection has a space, whether or not the markup has. */
const BLOCKS = 'p, li, dt, dd, td, th, pre, h2, h3, h4, h5, h6';
/** The characters of a selection that are quoted at most. A server limits the length of an address. */
const LONGEST_QUOTE = 6000;

const toolbar = byID('ui-copy');
const toolbarButtons = [...toolbar.querySelectorAll('button')];
/** reader.css has the same query. */
const hasMargin = matchMedia('(min-width: 80em) and (hover: hover)');

/** @type {HTMLElement | undefined} the place that the toolbar is for */
let offered;
/** @type {HTMLElement | undefined} what had the focus before the toolbar */
let returnTo;

/** Returns the RFC's words that are selected, with the first and last place that has some; undefined if there are none. */
function selected() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  const places = [];
  let words = '';
  let block;
  for (let node = /** @type {Node | null} */ (walker.currentNode); node; node = walker.nextNode()) {
    const place = node instanceof Text && range.intersectsNode(node) && !node.parentElement?.closest(ADDED) && paragraphAt(node);
    if (!place) continue;
    const text = node.textContent ?? '';
    let start = node === range.startContainer ? range.startOffset : 0;
    let end = node === range.endContainer ? range.endOffset : text.length;
    if (text.slice(start, end).trim() !== '') {
      places.push(place);
      // Half a word is no quotation.
      while (start > 0 && /\S\S/.test(text.slice(start - 1, start + 1))) start--;
      while (/\S\S/.test(text.slice(end - 1, end + 1))) end++;
    }
    const ownBlock = node.parentElement?.closest(BLOCKS);
    words += (ownBlock === block ? '' : ' ') + text.slice(start, end);
    block = ownBlock;
  }
  if (places.length === 0) return undefined;
  return { words: words.trim().replace(/\s+/g, ' '), first: places[0], last: places[places.length - 1] };
}

/**
 * Asks for the citation of the selection, or else of a place. The server has the text of record, and so the last word on a quote.
 * @param {HTMLElement | undefined} place
 */
async function citationOf(place) {
  const refOf = (/** @type {HTMLElement | undefined} */ element) => `${main.dataset.doc}${element ? `#${element.id}` : ''}`;
  const selection = selected();
  const query = new URLSearchParams({ ref: refOf(selection?.first ?? place) });
  if (selection) query.set('to', refOf(selection.last));
  if (selection && selection.words.length <= LONGEST_QUOTE) query.set('words', selection.words);
  const response = await fetch(`${ROOT}cite?${query}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/**
 * Copies a text, and reports whether it could.
 * @param {Promise<string>} text
 */
async function copy(text) {
  if (!navigator.clipboard) return copyInsecurely(await text);
  try {
    await navigator.clipboard.writeText(await text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Serves a page on plain HTTP over a LAN, which has no navigator.clipboard.
 * @param {string} text
 */
function copyInsecurely(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true, className: 'unseen' });
  field.style.position = 'fixed';
  field.style.top = '0';
  document.body.append(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/**
 * Says on a button, for a moment, what came of pressing it.
 * @param {HTMLElement} button
 * @param {string} outcome
 */
function flash(button, outcome) {
  button.dataset.label ??= button.textContent ?? '';
  button.textContent = outcome;
  setTimeout(() => { button.textContent = button.dataset.label ?? ''; }, 1500);
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement | undefined} place the whole document if undefined
 */
async function act(button, place) {
  if (button.dataset.action === 'bookmark') {
    const entry = entryOf(place);
    if (isBookmarked(entry)) flash(button, remove('bookmarks', entry) ? 'Removed' : 'Not removed');
    else flash(button, add('bookmarks', entry) ? 'Saved' : 'Not saved');
    return;
  }
  const link = new URL(place ? `#${place.id}` : location.pathname, location.href).href;
  const text = button.dataset.action === 'link' ? Promise.resolve(link) : citationOf(place);
  const copied = await copy(text).catch(() => false);
  flash(button, copied ? 'Copied' : 'Not copied');
  // Safari lends the clipboard only for the instant of a tap, so there a second tap may be needed.
  if (!copied) text.then(offerAgain, () => {});
}

/** @param {string} text */
function offerAgain(text) {
  const onclick = () => navigator.clipboard?.writeText(text);
  tell(text, ' ', Object.assign(document.createElement('button'), { textContent: 'Copy', className: 'button', onclick }));
}

/**
 * Shows the toolbar for a place, or hides it.
 * @param {HTMLElement | null | undefined} place
 * @param {boolean} tinted whether to show which place it is, as is needed unless the buttons are beside the mouse
 */
function offer(place, tinted) {
  main.querySelector('.chosen')?.classList.remove('chosen');
  offered = place ?? undefined;
  toolbar.hidden = !place;
  if (!place) return;
  const shown = place.querySelector(':scope > * > .self') ?? place;
  if (tinted) shown.classList.add('chosen');
  toolbar.style.setProperty('--top', `${scrollY + Math.max(shown.getBoundingClientRect().top, readingLine())}px`);
  toolbar.style.setProperty('--left', `${main.getBoundingClientRect().right}px`);
}

function followPointer() {
  main.addEventListener('pointerover', (event) => {
    if (hasMargin.matches && !toolbar.contains(document.activeElement)) offer(paragraphAt(event.target) ?? offered, false);
  });
  main.addEventListener('click', (event) => {
    if (hasMargin.matches || selected() || event.detail === 0) return;
    const place = /** @type {Element} */ (event.target).closest('a:not(.self), summary') ? null : paragraphAt(event.target);
    offer(place === offered ? null : place, true);
  });
  document.addEventListener('selectionchange', () => {
    const selection = selected();
    if (selection) offer(selection.first, false);
  });
  // Pressing a button would otherwise end the selection that it is to quote.
  for (const button of document.querySelectorAll('button[data-action]')) {
    button.addEventListener('mousedown', (event) => event.preventDefault());
  }
}

/** Tab leads from a heading through its buttons. "c" leads to those of the paragraph being read, and the arrows to its neighbours'. */
function followKeys() {
  /** @param {HTMLElement | null | undefined} place */
  function enter(place) {
    returnTo = document.activeElement instanceof HTMLElement ? document.activeElement : undefined;
    offer(place, true);
    toolbarButtons[0].focus({ preventScroll: true });
  }

  function leave() {
    returnTo?.focus({ preventScroll: true });
    offer(null, false);
  }

  document.addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input, select')) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const edge = event.shiftKey ? toolbarButtons[0] : toolbarButtons.at(-1);
    if (event.key === 'c') {
      enter(selected()?.first ?? paragraphAt(target) ?? placeInView() ?? main.querySelector('section'));
    } else if (event.key === 'Tab' && !event.shiftKey && target.matches('.self')) {
      event.preventDefault();
      enter(paragraphAt(target));
    } else if (event.key === 'Tab' && target === edge) {
      if (event.shiftKey) event.preventDefault(); // and else the browser goes on from where the focus was
      leave();
    } else if (event.key === 'Escape' && toolbar.contains(target)) {
      leave();
    } else if (step && offered && toolbar.contains(target)) {
      event.preventDefault();
      const place = neighbourOf(offered, step);
      place.scrollIntoView({ block: place.matches('section') ? 'start' : 'nearest' });
      offer(place, true);
    }
  });
}

export function offerActions() {
  followPointer();
  followKeys();
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('button[data-action]'))) {
    button.hidden = false;
    button.addEventListener('click', () => act(button, toolbar.contains(button) ? offered : sectionInView()));
  }
}
