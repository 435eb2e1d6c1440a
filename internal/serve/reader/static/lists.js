// The bookmarks and the history: lists of places that this browser keeps.

import { ROOT, load, save } from './site.js';

/**
 * @typedef {object} Entry
 * @property {string} doc as in a ref
 * @property {string} name of the document, for people
 * @property {string} title
 * @property {string} id of the paragraph or section; '' for the top
 * @property {string} heading of that section
 * @property {number} [share] of the history: how much of the paragraph has been scrolled past
 *
 * @typedef {'bookmarks' | 'history'} List
 */

const LONGEST_HISTORY = 200;
const SHOWN_AT_HOME = 3;

/**
 * Returns a list, with the latest entry first.
 * @param {List} list
 * @returns {Entry[]}
 */
export function entriesOf(list) {
  const entries = load('localStorage', list);
  return Array.isArray(entries) ? entries.filter((entry) => typeof entry?.doc === 'string') : [];
}

/**
 * Returns a list without an entry. The history has one for each document.
 * @param {List} list
 * @param {Entry} entry
 */
function without(list, entry) {
  return entriesOf(list).filter((other) => other.doc !== entry.doc || list === 'bookmarks' && other.id !== entry.id);
}

/**
 * @param {List} list
 * @param {Entry} entry
 */
export function add(list, entry) {
  return save('localStorage', list, [entry, ...without(list, entry)].slice(0, list === 'history' ? LONGEST_HISTORY : undefined));
}

/**
 * @param {List} list
 * @param {Entry} entry
 */
export function remove(list, entry) {
  return save('localStorage', list, without(list, entry));
}

/** @param {Entry} entry */
export function isBookmarked(entry) {
  return entriesOf('bookmarks').some((other) => other.doc === entry.doc && other.id === entry.id);
}

/**
 * Returns a list item that links to an entry's place.
 * @param {Entry} entry
 */
export function itemOf(entry) {
  /** @type {(tag: string, properties: object) => HTMLElement} */
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const fragment = entry.id && `#${encodeURIComponent(entry.id)}`;
  const link = element('a', { href: `${ROOT}rfc/${encodeURIComponent(entry.doc.toLowerCase())}${fragment}` });
  link.dataset.result = '';
  link.append(element('b', { textContent: entry.name }), ' ', element('span', { textContent: entry.title }));
  const item = element('li', {});
  item.append(link, element('p', { className: 'facts', textContent: entry.heading }));
  return item;
}

/** Fills "Continue reading", if this is the home page. */
export function showRecent() {
  const box = document.getElementById('ui-continue');
  if (!box) return;
  const recent = entriesOf('history').slice(0, SHOWN_AT_HOME);
  box.querySelector('ul')?.replaceChildren(...recent.map(itemOf));
  box.hidden = recent.length === 0;
}
