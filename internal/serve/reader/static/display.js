// The colours and the text size. This is no module, since it must run before the page is first drawn.

{
  const KEY = 'rfcpipe display';
  const darkSheet = /** @type {HTMLLinkElement} */ (document.getElementById('ui-dark'));
  const asTheSystem = darkSheet.media;

  /** @typedef {{ colours?: string, size?: string }} Settings each is '' or absent for the default */

  /** @returns {Settings} */
  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem(KEY) ?? '{}') ?? {};
    } catch {
      return {};
    }
  };

  /** @param {Settings} settings */
  const apply = ({ colours = '', size = '' }) => {
    darkSheet.media = { dark: 'screen', light: 'not all' }[colours] ?? asTheSystem;
    document.documentElement.style.colorScheme = colours;
    document.documentElement.style.setProperty('--text-size', size || '1');
  };

  apply(stored());
  addEventListener('pageshow', () => apply(stored())); // they may have changed since Back's page was left

  addEventListener('DOMContentLoaded', () => {
    const form = /** @type {HTMLFormElement} */ (document.getElementById('ui-display'));
    const [colours, size] = form.querySelectorAll('select');
    form.hidden = false;
    form.closest('nav')?.addEventListener('beforetoggle', () => {
      colours.value = stored().colours ?? '';
      size.value = stored().size ?? '';
    });
    form.addEventListener('change', () => {
      const settings = { colours: colours.value, size: size.value };
      apply(settings);
      dispatchEvent(new Event('relayout'));
      try {
        localStorage.setItem(KEY, JSON.stringify(settings));
      } catch {
        // They hold for this page.
      }
    });
  });
}
