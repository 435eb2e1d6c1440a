// The parts of a document's text: its sections and paragraphs, and which of them is being read.

import { byID } from './site.js';

export const main = byID('ui-main');
const sections = [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(':scope > section'))];

const HEADINGS = 'h2, h3, h4, h5, h6, .heading';

/** @param {{ hash: string }} address */
export function idOf({ hash }) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

/** Returns the pixels from the top of the window to the line that is being read: just below where a link's target lands. */
export function readingLine() {
  return byID('ui-header').offsetHeight + 16;
}

/**
 * Matches the paragraphs of a section. A paragraph's id is its section's, a hyphen, and its number.
 * @param {Element} section
 */
function paragraphSelector(section) {
  return `[id^="${CSS.escape(section.id)}-"]:not(:empty)`;
}

/**
 * Returns the paragraph that holds a node, or else its section if the node is in the heading.
 * @param {EventTarget | null | undefined} node
 * @returns {HTMLElement | null}
 */
export function paragraphAt(node) {
  const element = node instanceof Text ? node.parentElement : node;
  if (!(element instanceof HTMLElement)) return null;
  const section = element.closest('section');
  if (!section || element.closest(HEADINGS)) return section;
  return element.closest(paragraphSelector(section));
}

/**
 * Returns a section, and then its paragraphs but for those that are folded away.
 * @param {HTMLElement} section
 */
function placesIn(section) {
  const paragraphs = /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll(paragraphSelector(section)));
  return [section, ...[...paragraphs].filter((paragraph) => !paragraph.closest('details:not([open])'))];
}

/**
 * Returns the paragraph or section after or before another.
 * @param {HTMLElement} place
 * @param {number} step 1 or -1
 */
export function neighbourOf(place, step) {
  const at = sections.findIndex((section) => section.contains(place));
  const around = sections.slice(Math.max(at - 1, 0), at + 2).flatMap(placesIn);
  return around[around.indexOf(place) + step] ?? place;
}

/**
 * Returns the last of some elements, which are in order, that starts above the reading line.
 * @param {HTMLElement[]} elements
 * @returns {HTMLElement | undefined}
 */
function lastReached(elements) {
  const line = readingLine();
  let low = 0;
  let high = elements.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (elements[middle].getBoundingClientRect().top <= line) low = middle + 1;
    else high = middle;
  }
  return elements[low - 1];
}

export function sectionInView() {
  return lastReached(sections);
}

/** Returns the paragraph or section at the reading line; undefined above the first. */
export function placeInView() {
  const section = sectionInView();
  return section && lastReached(placesIn(section));
}

/**
 * Describes a place for the bookmarks or the history.
 * @param {HTMLElement | undefined} place the top of the document if undefined
 * @returns {import('./lists.js').Entry}
 */
export function entryOf(place) {
  const { doc = '', name = '', title = '' } = main.dataset;
  const heading = place?.closest('section')?.querySelector(HEADINGS)?.textContent?.trim() ?? '';
  return { doc, name, title, id: place?.id ?? '', heading };
}

/**
 * Shows a message at the foot of the screen, until it is closed or one of its links is followed.
 * @param {...(Node | string)} content
 */
export function tell(...content) {
  const box = byID('ui-message');
  box.hidden = false;
  box.firstElementChild?.replaceChildren(...content);
  box.onclick = (event) => {
    if (/** @type {Element} */ (event.target).closest('a, button')) box.hidden = true;
  };
}
