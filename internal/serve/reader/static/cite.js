// Citations of the places of a document's page, and the clipboard.

/**
 * Returns the paragraph that holds a node, or else its section if the node is in the heading.
 * A paragraph's id is its section's, a hyphen, and its number.
 * @param {EventTarget | null | undefined} node
 * @returns {HTMLElement | null}
 */
export function paragraphAt(node) {
  const element = node instanceof Text ? node.parentElement : node;
  if (!(element instanceof HTMLElement)) return null;
  const section = element.closest('section');
  if (!section || element.closest('h2, h3, h4, h5, h6, .heading')) return section;
  return element.closest(`[id^="${CSS.escape(section.id)}-"]`);
}

/**
 * Returns a citation with the official address, after the words that are selected in the place.
 * @param {HTMLElement} main has the document's name, title and address
 * @param {HTMLElement | undefined} place a paragraph or section; the whole document if absent
 */
export function citationOf(main, place) {
  const { name, title, official, paragraphs } = main.dataset;
  const section = place?.closest('section');
  const parts = [name, `"${title}"`];
  let anchor = '';
  if (place && section) {
    const [, kind, number] = /^(section|appendix)-([^~]+)/.exec(section.id) ?? [];
    const heading = section.querySelector('.self, .heading')?.textContent?.trim();
    parts.push(kind ? `${kind === 'section' ? 'Section' : 'Appendix'} ${number}` : heading);
    if (place !== section) parts.push(`paragraph ${place.id.slice(section.id.length + 1)}`);
    // The official page has paragraph anchors only where the RFC has XML.
    anchor = `#${kind && paragraphs !== undefined ? place.id : section.id}`;
  }
  const selection = getSelection();
  const words = place && selection?.containsNode(place, true) ? selection.toString().trim().replace(/\s+/g, ' ') : '';
  return `${words && `"${words}" `}${parts.filter(Boolean).join(', ')}, <${official}${anchor}>`;
}

/**
 * Copies text, and says so on the button.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false) || copyInsecurely(text);
  button.dataset.label ??= button.textContent ?? '';
  button.textContent = copied ? 'Copied' : 'Not copied';
  setTimeout(() => { button.textContent = button.dataset.label ?? ''; }, 1500);
}

/**
 * Serves a page on plain HTTP over a LAN, which has no navigator.clipboard.
 * @param {string} text
 */
function copyInsecurely(text) {
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true, className: 'unseen' });
  field.style.position = 'fixed';
  field.style.top = '0';
  document.body.append(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  return copied;
}
