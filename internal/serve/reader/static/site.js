// What all the scripts share: the site's address, and what the browser keeps for it.

/** The path of the home page. The offline app may be anywhere on its host. */
export const ROOT = new URL(/** @type {HTMLLinkElement} */ (document.querySelector('link[rel=home]')).href).pathname;

export const IN_APP = 'app' in document.documentElement.dataset;

/**
 * Returns a link's path below ROOT, or '' if it leads elsewhere.
 * @param {HTMLAnchorElement} link
 */
export function pathOf(link) {
  return link.origin === location.origin && link.pathname.startsWith(ROOT) ? link.pathname.slice(ROOT.length) : '';
}

/** @param {string} id */
export const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Returns what save stored, or null. A browser may refuse all storage, and the pages work without.
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} key
 * @returns {unknown}
 */
export function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`rfcpipe ${ROOT} ${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * Stores a value, and reports whether it could.
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} key
 * @param {unknown} value
 */
export function save(storage, key, value) {
  try {
    window[storage].setItem(`rfcpipe ${ROOT} ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
