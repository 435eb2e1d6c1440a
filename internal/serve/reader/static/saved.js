// The page of the bookmarks and the history.

import { entriesOf, itemOf, remove } from './lists.js';
import { byID, save } from './site.js';

function draw() {
  for (const list of /** @type {const} */ (['bookmarks', 'history'])) {
    byID(`ui-${list}`).replaceChildren(...entriesOf(list).map((entry) => {
      const item = itemOf(entry);
      const onclick = () => {
        remove(list, entry);
        draw();
      };
      item.append(Object.assign(document.createElement('button'), { textContent: '×', ariaLabel: `Remove ${entry.name} ${entry.heading}`, onclick }));
      return item;
    }));
  }
  byID('ui-forget').hidden = entriesOf('history').length === 0;
}

byID('ui-forget').addEventListener('click', () => {
  save('localStorage', 'history', []);
  draw();
});
addEventListener('pageshow', draw);
draw();
