// A document's page: the contents follow the scroll, and an anchor that the page lacks is looked up.

import { offerActions } from './actions.js';
import { keepPlace } from './place.js';
import { ROOT, byID } from './site.js';
import { idOf, main, sectionInView, tell } from './text.js';

const header = byID('ui-header');
const pane = byID('ui-contents');
const otherLayout = /** @type {HTMLAnchorElement} */ (byID('ui-switch'));
const entries = new Map([.../** @type {NodeListOf<HTMLAnchorElement>} */ (pane.querySelectorAll('li > a'))]
  .map((link) => [idOf(link), link]));

/** Contents longer than this show only the branch being read. */
const FOLD_FROM = 30;

/** @type {HTMLElement | undefined} */
let reading;

function followScroll() {
  const section = sectionInView();
  if (section === reading) return;
  reading = section;
  otherLayout.hash = section?.id ?? '';
  const entry = entries.get(section?.id ?? '');
  pane.querySelector('[aria-current]')?.removeAttribute('aria-current');
  for (const item of pane.querySelectorAll('.unfolded')) item.classList.remove('unfolded');
  if (!entry) return;
  entry.setAttribute('aria-current', 'location');
  for (let item = entry.closest('li'); item; item = item.parentElement?.closest('li') ?? null) item.classList.add('unfolded');
  revealEntry();
}

/** Scrolls the contents if the current entry is near their top or bottom. */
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

/** Keeps a link's target clear of the header, and the header's warning from doubling the title's. */
function setUpHeader() {
  const measure = () => document.documentElement.style.setProperty('--header', `${header.offsetHeight}px`);
  const banner = main.querySelector('.title .banner');
  if (!banner) return;
  measure();
  new ResizeObserver(measure).observe(header);
  const watch = new IntersectionObserver((changes) => {
    header.classList.toggle('at-title', changes[changes.length - 1].intersectionRatio > 0.9);
  }, { rootMargin: `-${header.offsetHeight}px 0px 0px`, threshold: 0.9 });
  watch.observe(banner);
  // The browser went to the fragment before the header was measured.
  if (!history.state?.key) document.getElementById(idOf(location))?.scrollIntoView();
}

/** Goes to the paragraph that the server finds for an anchor such as #L120 or #page-12, or says that there is none. */
async function findAnchor() {
  const id = idOf(location);
  const target = document.getElementById(id);
  if (target instanceof HTMLDetailsElement) target.open = true;
  if (id === '' || id === 'top' || target) return;
  const response = await fetch(`${ROOT}preview?ref=${encodeURIComponent(`${main.dataset.doc}#${id}`)}`);
  const answer = new DOMParser().parseFromString(await response.text(), 'text/html');
  const found = answer.querySelector('.card-head a');
  if (found instanceof HTMLAnchorElement && document.getElementById(idOf(found))) {
    location.replace(found.hash);
    return;
  }
  const problem = answer.querySelector('.problem:has(.near)');
  problem?.querySelector('.ways')?.remove();
  for (const link of problem?.querySelectorAll('a') ?? []) link.href = link.hash;
  tell(problem ?? `${main.dataset.name} has no place named #${id}.`);
}

setUpHeader();
keepPlace();
setUpContents();
offerActions();
addEventListener('hashchange', findAnchor);
findAnchor();
