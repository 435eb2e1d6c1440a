// The page that lists, installs, updates and removes packs.

import { install, takeUnfinished, uninstall } from './jobs.js';
import { VERSION, setUp, switchVersion } from './setup.js';
import { ROOT, installedPacks } from './store.js';

/**
 * @typedef {import('./installer.js').Listed} Listed
 * @typedef {import('./store.js').Pack} Pack
 */

const CATALOG_FORMAT = 1;
const UNCHANGED = 'Your installed packs are unchanged.';
/** In milliseconds. By the first time, the page has stopped loading. */
const SWITCH_EVERY = 2000;

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const picker = /** @type {HTMLInputElement} */ (byID('file'));

/** @type {Listed[]} */
let catalog = [];
/** Why there is no catalog; '' if there is one. */
let catalogState = 'Looking for packs…';
/** @type {AbortController | undefined} set while a pack is being installed */
let job;
/** @type {Promise<void> | undefined} */
let ready;
/** Whether a newer app has taken over from this page's. */
let outdated = false;

/** @param {number} bytes */
function size(bytes) {
  const [unit, scale] = bytes >= 1e9 ? ['GB', 1e9] : bytes >= 1e6 ? ['MB', 1e6] : ['kB', 1e3];
  return `${(bytes / scale).toFixed(bytes < 10 * scale ? 1 : 0)} ${unit}`;
}

/**
 * @param {'success' | 'failure'} kind
 * @param {string} text
 */
function say(kind, text) {
  byID('success').textContent = '';
  byID('failure').textContent = '';
  byID(kind).textContent = text;
  if (text) scrollTo(0, 0);
}

/**
 * @param {string} text
 * @param {string} title of the pack
 * @param {() => void} action
 */
function button(text, title, action) {
  const className = text === 'Remove' ? 'button' : 'button primary';
  return Object.assign(document.createElement('button'), { textContent: text, ariaLabel: `${text} ${title}`, className, disabled: job !== undefined, onclick: action });
}

/**
 * @param {Listed | Pack} pack
 * @param {string[]} facts
 * @param {HTMLElement[]} actions
 */
function row(pack, facts, actions) {
  const item = /** @type {DocumentFragment} */ (/** @type {HTMLTemplateElement} */ (byID('pack')).content.cloneNode(true));
  const documents = `${pack.documents.toLocaleString('en')} ${pack.documents === 1 ? 'document' : 'documents'}`;
  item.querySelector('h3')?.append(pack.title || pack.name);
  item.querySelector('.facts')?.append([documents, ...facts].join(' · '));
  item.querySelector('.description')?.append(pack.description ?? '');
  item.querySelector('.actions')?.append(...actions);
  return item;
}

/**
 * @param {Listed} listed
 * @param {Pack} pack
 */
function isSamePack(listed, pack) {
  return listed.name === (pack.listedAs ?? `${pack.name}.rfcpack`);
}

/** @param {Pack} pack */
function installedRow(pack) {
  const facts = [size(pack.bytes)];
  const actions = [button('Remove', pack.title, () => removePack(pack))];
  const other = catalog.find((listed) => isSamePack(listed, pack) && listed.digest !== pack.digest);
  if (other) {
    // A pack that came from a file may be the newer of the two.
    facts.push(`${pack.listedAs ? 'update available' : 'the catalog has another version'} (${size(other.bytes)})`);
    actions.unshift(button('Update', pack.title, () => installPack({ listed: other }, other.title)));
  }
  return row(pack, facts, actions);
}

/** @param {Listed} listed */
function offeredRow(listed) {
  const action = isSecureContext
    ? button('Install', listed.title, () => installPack({ listed }, listed.title))
    : Object.assign(document.createElement('a'), { className: 'button', textContent: 'Download', href: encodeURIComponent(listed.name) });
  return row(listed, [`${size(listed.bytes)} to download`], [action]);
}

async function draw() {
  const installed = isSecureContext ? await installedPacks().catch(() => []) : [];
  const offered = catalog.filter((listed) => !installed.some((pack) => isSamePack(listed, pack)));
  document.body.classList.toggle('has-packs', installed.length > 0);
  byID('installed').hidden = installed.length === 0;
  byID('installed').querySelector('ul')?.replaceChildren(...installed.map(installedRow));
  byID('offered').querySelector('ul')?.replaceChildren(...offered.map(offeredRow));
  byID('catalog-state').textContent = catalogState || (offered.length === 0 ? 'You have all that this server offers.' : '');
  byID('job').hidden = job === undefined;
  picker.disabled = job !== undefined;
  const usage = (await navigator.storage?.estimate())?.usage;
  byID('usage').textContent = usage ? `With its packs it takes ${size(usage)}.` : '';
}

/** Returns why there is no catalog, or '' once it is loaded. */
async function loadCatalog() {
  const none = 'This server offers no packs.';
  const response = await fetch(new URL('catalog.json', ROOT), { cache: 'no-store' }).catch(() => undefined);
  if (!response) return 'The server cannot be reached, so new packs and updates are not shown.';
  if (response.status === 404) return none;
  if (!response.ok) return `The server answered with status ${response.status} for its catalog.`;
  const content = await response.json().catch(() => undefined);
  if (content?.format > CATALOG_FORMAT) return 'The server’s catalog is too new for this app.';
  const packs = content?.packs ?? [];
  const isWhole = (/** @type {Listed} */ pack) => pack?.name && pack.sha256 && pack.bytes >= 0 && pack.documents >= 0;
  if (!content?.format || !Array.isArray(packs) || !packs.every(isWhole)) return 'The server’s catalog is damaged.';
  catalog = packs;
  return catalog.length === 0 ? none : '';
}

/** Stores the app, unless that is done. A failure is tried again at the next call. */
function prepare() {
  ready ??= setUp().then(() => {
    byID('readiness').textContent = 'It is ready to work offline.';
  }, (error) => {
    ready = undefined;
    byID('readiness').textContent = '';
    throw new Error(`the app could not be stored, because ${error.message}`);
  });
  return ready;
}

/**
 * @param {import('./installer.js').Order} order
 * @param {string} title
 */
async function installPack(order, title) {
  if (job) return;
  /** @type {(step: string, share?: number) => void} */
  const show = (step, share) => {
    byID('step').textContent = `${step} ${title}…`;
    if (share === undefined) byID('progress').removeAttribute('value');
    else byID('progress').setAttribute('value', String(share));
  };
  const { signal } = job = new AbortController();
  say('success', '');
  show('Preparing');
  await draw();
  byID('cancel').focus({ preventScroll: true });
  try {
    await prepare();
    const pack = await install(order, title, show, signal);
    navigator.serviceWorker.controller?.postMessage('wake');
    navigator.storage.persist?.(); // or the browser may delete the packs when space is short
    say('success', `${pack.title || pack.name} is installed, and its SHA-256 checks passed.`);
  } catch (error) {
    say('failure', `${title} was not installed: ${signal.aborted ? 'you cancelled it' : /** @type {Error} */ (error).message}. ${UNCHANGED}`);
  }
  job = undefined;
  await draw();
  if (outdated) byID('success').append(' Reload this page for the new version of the app.');
}

/** @param {Pack} pack */
async function removePack(pack) {
  try {
    await uninstall(pack);
    say('success', `${pack.title || pack.name} is removed. Your bookmarks are kept.`);
  } catch (error) {
    say('failure', `${pack.title || pack.name} was not removed: ${/** @type {Error} */ (error).message}.`);
  }
  await draw();
}

function listen() {
  byID('cancel').addEventListener('click', () => job?.abort());
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0];
    if (file) await installPack({ file }, file.name);
    picker.value = '';
  });
  addEventListener('beforeinstallprompt', (event) => {
    byID('add').hidden = false;
    byID('add').onclick = () => /** @type {Event & { prompt(): void }} */ (event).prompt();
  });
  // The first worker to take over is this page's own. A later one is a new version.
  let controlled = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener('controllerchange', () => {
    outdated = controlled;
    controlled = true;
    if (outdated && !job) location.reload();
  });
  setInterval(() => {
    if (!job) switchVersion();
  }, SWITCH_EVERY);
}

async function reportUnfinished() {
  const title = await takeUnfinished();
  if (title === null) return;
  say('failure', `${title} was not installed: the page was closed before the end. ${UNCHANGED}`);
  await draw();
}

byID('version').textContent = VERSION;
byID('insecure').hidden = isSecureContext;
byID('picker').hidden = !isSecureContext;
if (isSecureContext) {
  listen();
  byID('readiness').textContent = 'It is being stored on this device…';
  prepare().catch((error) => say('failure', `This page cannot work offline: ${error.message}.`));
  reportUnfinished();
}
await draw();
catalogState = await loadCatalog();
await draw();
