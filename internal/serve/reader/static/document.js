// A document's page: the contents follow the scroll, and any paragraph can be linked to or cited.

import { citationOf, copy, paragraphAt } from './cite.js';

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [main, pane, buttons] = [byID('ui-main'), byID('ui-contents'), byID('ui-copy')];
const otherLayout = /** @type {HTMLAnchorElement} */ (byID('ui-switch'));
const sections = [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(':scope > section'))];
const entries = new Map([.../** @type {NodeListOf<HTMLAnchorElement>} */ (pane.querySelectorAll('li > a'))]
  .map((link) => [decodeURIComponent(link.hash.slice(1)), link]));

/** Contents longer than this show only the branch being read. */
const FOLD_FROM = 30;
/** Pixels from the top of the window to the line that is being read. */
const READING_LINE = 120;

/** @type {HTMLElement | undefined} */
let reading;

function sectionInView() {
  let [low, high] = [0, sections.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sections[middle].getBoundingClientRect().top <= READING_LINE) low = middle + 1;
    else high = middle;
  }
  return sections[low - 1];
}

function followScroll() {
  const section = sectionInView();
  if (section === reading) return;
  reading = section;
  otherLayout.hash = section?.id ?? '';
  const entry = entries.get(section?.id);
  pane.querySelector('[aria-current]')?.removeAttribute('aria-current');
  for (const item of pane.querySelectorAll('.unfolded')) item.classList.remove('unfolded');
  if (!entry) return;
  entry.setAttribute('aria-current', 'location');
  for (let item = entry.closest('li'); item; item = item.parentElement?.closest('li') ?? null) item.classList.add('unfolded');
  revealEntry();
}

function revealEntry() {
  const box = pane.querySelector('[aria-current]')?.getBoundingClientRect();
  if (box && (box.top < innerHeight / 4 || box.bottom > innerHeight * 0.85)) pane.scrollTop += box.top - innerHeight / 2;
}

function setUpContents() {
  pane.classList.toggle('folding', entries.size > FOLD_FROM);
  pane.addEventListener('toggle', revealEntry);
  pane.addEventListener('click', (event) => {
    const link = /** @type {Element} */ (event.target).closest('a');
    const unfolds = pane.matches('.folding') && link?.matches('li:not(.unfolded) > a:not(:only-child)');
    if (link && !unfolds && pane.popover) pane.togglePopover(false);
  });
  addEventListener('scroll', followScroll, { passive: true });
  followScroll();
}

/** Sends an anchor that this page lacks, such as #L120, to the paragraph that the server finds for it. */
async function findAnchor() {
  const id = decodeURIComponent(location.hash.slice(1));
  if (id === '' || document.getElementById(id)) return;
  const doc = location.pathname.split('/').pop();
  const response = await fetch(`/preview?ref=${encodeURIComponent(`${doc}#${id}`)}`);
  const found = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('.card-head a');
  if (found instanceof HTMLAnchorElement && document.getElementById(decodeURIComponent(found.hash.slice(1)))) location.replace(found.hash);
}

function setUpCopying() {
  /** @type {HTMLElement | null} */
  let place = null;

  /** @param {HTMLElement | null} paragraph */
  function offer(paragraph) {
    place = paragraph;
    buttons.hidden = !paragraph;
    if (!paragraph) return;
    const top = (paragraph.querySelector(':scope > * > .self') ?? paragraph).getBoundingClientRect().top;
    buttons.style.top = `${scrollY + Math.max(top, READING_LINE)}px`;
    buttons.style.left = `${main.getBoundingClientRect().right - 16}px`;
  }

  // Where there is a margin the buttons follow the mouse. Elsewhere they would cover text, and come on a tap.
  const hasMargin = matchMedia('(min-width: 80em) and (hover: hover)');
  main.addEventListener('pointerover', (event) => {
    if (hasMargin.matches) offer(paragraphAt(event.target) ?? place);
  });
  main.addEventListener('click', (event) => {
    const paragraph = /** @type {Element} */ (event.target).closest('a:not(.self), summary') ? null : paragraphAt(event.target);
    if (!hasMargin.matches) offer(paragraph === place ? null : paragraph);
  });

  for (const button of buttons.querySelectorAll('button')) {
    button.addEventListener('click', () => {
      if (place) copy(button, button.dataset.copy === 'link' ? new URL(`#${place.id}`, location.href).href : citationOf(main, place));
    });
  }
  const cite = byID('ui-cite');
  cite.hidden = false;
  cite.addEventListener('click', () => copy(cite, citationOf(main, paragraphAt(getSelection()?.toString() ? getSelection()?.anchorNode : null) ?? reading)));
}

setUpContents();
setUpCopying();
addEventListener('hashchange', findAnchor);
findAnchor();
