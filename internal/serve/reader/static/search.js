// Search as you type, and the keys that move among the results.

import { showRecent } from './lists.js';
import { ROOT } from './site.js';

/** Milliseconds between the last key and the search. */
const PAUSE = 90;
const SUGGESTIONS = '7';

/**
 * Shows a form's results in the element that its data-search names.
 * @param {HTMLFormElement} form
 */
function enhance(form) {
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem('q'));
  const results = /** @type {HTMLElement} */ (document.getElementById(form.dataset.search ?? ''));
  const isMenu = form.contains(results);
  const status = document.body.appendChild(Object.assign(document.createElement('p'), { className: 'unseen', role: 'status' }));
  let pending = new AbortController();
  let timer = 0;

  function cancel() {
    clearTimeout(timer);
    pending.abort();
    pending = new AbortController();
  }

  function close() {
    cancel();
    results.replaceChildren();
  }

  async function search() {
    const query = queryOf(form);
    if (isMenu) query.set('limit', SUGGESTIONS);
    const { signal } = pending;
    try {
      const response = await fetch(`${ROOT}search/results?${query}`, { signal });
      const markup = await response.text();
      if (!response.ok) throw new Error(response.statusText);
      results.innerHTML = markup; // escaped by the server
    } catch {
      if (!signal.aborted) results.textContent = 'The search failed. Press Enter to see why.';
      return;
    }
    status.textContent = query.has('q') ? `${results.querySelectorAll('[data-result]').length} results` : '';
    // "words" brings Back to these results, even if the query is a ref.
    if (!isMenu) history.replaceState(null, '', query.size > 0 ? `${ROOT}search?${query}&words` : ROOT);
    showRecent();
  }

  form.addEventListener('input', () => {
    cancel();
    if (isMenu && input.value.trim() === '') close();
    else timer = setTimeout(search, PAUSE);
  });
  form.addEventListener('submit', cancel);

  document.addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === '/' && !target.matches('input, select')) {
      event.preventDefault();
      input.focus();
      input.select();
    } else if (target === input || results.contains(target)) {
      if (event.key === 'Escape' && isMenu) close();
      navigate(event, input, results);
    } else if (!isMenu && event.key.startsWith('Arrow') && target.matches('body, .field button')) {
      navigate(event, input, results); // after Enter or Back, nothing has the focus
    }
  });

  if (isMenu) {
    document.addEventListener('click', (event) => {
      if (event.target !== input) close();
    });
  } else {
    keepChosenResult(results);
  }
}

/**
 * Gives the focus back to the result that was opened, when the user comes Back.
 * @param {HTMLElement} results
 */
function keepChosenResult(results) {
  results.addEventListener('click', (event) => {
    const link = /** @type {Element} */ (event.target).closest('[data-result]');
    if (link) history.replaceState({ chosen: stopsIn(results).findIndex((stop) => stop === link) }, '');
  });
  const restore = () => stopsIn(results)[history.state?.chosen]?.focus({ preventScroll: true });
  addEventListener('pageshow', restore);
  restore();
}

/** @param {HTMLElement} results */
function stopsIn(results) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll('[data-result]'))];
}

/**
 * Returns a form's parameters, without the empty ones.
 * @param {HTMLFormElement} form
 */
function queryOf(form) {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (typeof value === 'string' && value.trim() !== '') query.append(name, value);
  }
  return query;
}

/**
 * Moves the focus between the field and the results. Typing returns it to the field.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} input
 * @param {HTMLElement} results
 */
function navigate(event, input, results) {
  const stops = [input, ...stopsIn(results)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && stops.length > 1) {
    event.preventDefault();
    const at = stops.findIndex((stop) => stop === event.target || stop.closest('li')?.contains(document.activeElement));
    stops[Math.min(Math.max(Math.max(at, 0) + step, 0), stops.length - 1)].focus();
  } else if (event.key.length === 1 || event.key === 'Backspace' || event.key === 'Escape') {
    input.focus();
  }
}

const form = document.querySelector('form[data-search]');
if (form instanceof HTMLFormElement) enhance(form);
showRecent();
for (const box of document.querySelectorAll('input[data-submit]')) {
  box.addEventListener('change', () => box.closest('form')?.requestSubmit());
}
