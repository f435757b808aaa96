// Without this script, a replay shows all of its frames as text.
(() => {
  'use strict';

  const KEYS = {ArrowLeft: 'back', ArrowRight: 'next', Home: 'first', End: 'last'};
  const players = new WeakMap();

  function drawFrame(picture, text, looks) {
    const rows = text.split('\n');
    picture.style.setProperty('--columns', rows[0].length);
    picture.setAttribute('aria-label', text);
    picture.replaceChildren(...[...rows.join('')].map((symbol) => {
      const square = document.createElement('span');
      const cell = square.appendChild(document.createElement('span'));
      cell.className = looks.get(symbol) || 'cell';
      cell.textContent = symbol;
      return square;
    }));
  }

  // Returns a function that moves the replay: "first", "back", "next" or "last".
  function makePlayer(figure) {
    const frames = figure.querySelectorAll('.frames li');
    const buttons = figure.querySelectorAll('[data-go]');
    const looks = new Map(
        [...figure.querySelectorAll('.legend .cell')].map((c) => [c.textContent, c.className]));
    const last = frames.length - 1;
    let step = 0;
    const target = (way) =>
        ({first: 0, back: Math.max(step - 1, 0), next: Math.min(step + 1, last), last})[way];
    const go = (way) => {
      step = target(way);
      const [caption, rows] = frames[step].children;
      drawFrame(figure.querySelector('.picture'), rows.textContent, looks);
      figure.querySelector('.step').textContent = `${caption.textContent} (${step}/${last})`;
      for (const b of buttons) b.setAttribute('aria-disabled', target(b.dataset.go) === step);
    };
    for (const button of buttons) button.addEventListener('click', () => go(button.dataset.go));
    figure.querySelector('.frames').hidden = true;
    figure.querySelector('.player').hidden = false;
    go('first');
    return go;
  }

  function visibleHeight(element) {
    const box = element.getBoundingClientRect();
    return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  }

  // The arrows move the replay that has the focus, or else the one most in view. Home and End
  // keep their usual meaning outside a replay.
  function stepByKey(event) {
    const way = KEYS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target.closest('input, select, textarea, pre, [contenteditable], [role=tab]')) return;
    let figure = event.target.closest('.replay');
    if (!figure && event.key.startsWith('Arrow')) {
      const figures = [...document.querySelectorAll('.replay')];
      figure = figures.sort((a, b) => visibleHeight(b) - visibleHeight(a))[0];
    }
    if (!players.has(figure)) return;
    players.get(figure)(way);
    event.preventDefault();
  }

  // Where the clipboard is closed to the page, the text is left selected.
  function enableCopying(button) {
    const label = button.textContent;
    button.hidden = false;
    button.addEventListener('click', async () => {
      const block = button.parentElement.querySelector('pre');
      try {
        await navigator.clipboard.writeText(block.textContent);
        button.textContent = button.dataset.done;
        setTimeout(() => {
          button.textContent = label;
        }, 1500);
      } catch {
        getSelection().selectAllChildren(block);
      }
    });
  }

  function enliven(root) {
    for (const figure of root.querySelectorAll('.replay')) {
      if (figure.querySelector('.frames li')) players.set(figure, makePlayer(figure));
    }
    root.querySelectorAll('.copy').forEach(enableCopying);
  }

  document.addEventListener('keydown', stepByKey);
  // A served page sends this from each part that it draws.
  document.addEventListener('drawn', (event) => enliven(event.target));
  enliven(document);
})();
