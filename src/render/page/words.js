// The library words its messages for the command line. These functions word them for a player.

/** With a capital letter and a full stop. @param {string} text */
function sentence(text) {
  return text && text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? '' : '.');
}

/** Leaves out the file and line, and advice that needs a terminal; flags and ids become words. @param {string} message */
function plainMessage(message) {
  const needsTerminal = /(^|[\s(])--[a-z]|`mapgen|docs\/|\.json\b|\b[a-z_]+\.[a-z_]{2,}/;
  /** @param {string} line */
  const plainLine = line => {
    const unplaced = line.replace(/^(recipe|options|map|(?:preset|the) [\w +-]+?)(:\d+)+: /, '').replace(/^--[a-z-]+: (?=[\w.]+: )/, '');
    const [cause, ...advice] = unplaced.replace(/ \([^()]*--[a-z][^()]*\)/g, '').split('; ');
    const kept = [cause, ...advice.filter(clause => !needsTerminal.test(clause))].join('; ');
    // What the user typed stands in quotes, and stays as it is.
    return sentence(kept.replace(/("[^"]*")|--(?=[a-z])|`|\b(?:[a-z_]+\.)+(?=[a-z_]{2,}[: ])|(_)/g,
      (_all, quoted, underscore) => quoted ?? (underscore ? ' ' : '')));
  };
  return message.split('\n').map(plainLine).join(' ');
}

/** Makes a button copy a text, and say so for a moment. @param {HTMLElement} button @param {() => string} text */
function copyOnClick(button, text) {
  const label = button.textContent;
  // Only a page from https, localhost or a file has navigator.clipboard.
  const copyByCommand = () => {
    /** @param {ClipboardEvent} event */
    const fill = event => {
      event.clipboardData?.setData('text/plain', text());
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  };
  button.setAttribute('aria-live', 'polite');
  button.addEventListener('click', async () => {
    const copied = await (navigator.clipboard?.writeText(text()).then(() => true, copyByCommand) ?? copyByCommand());
    button.textContent = copied ? 'Copied' : 'The browser would not copy it';
    setTimeout(() => { button.textContent = label; }, 2500);
  });
  return button;
}
