// A graded file, on whose lines the teacher comments.

import {button, div, el, named} from './dom.js';
import {languageCalled} from './languages.js';
import {phrase} from './words.js';

/**
 * @param {string} text
 * @param {string} language
 */
function colouredLines(text, language) {
  const lines = [el('code')];
  CodeMirror.runMode(text.replace(/\n$/, ''), languageCalled(language).mode, (piece, style) => {
    if (piece === '\n') return lines.push(el('code'));
    const className = style ? style.replace(/(^| )/g, '$1cm-') : '';
    return lines[lines.length - 1].append(el('span', {className}, piece));
  });
  return lines;
}

/**
 * @param {string} text What it says so far.
 * @param {(text: string) => unknown} save
 * @param {HTMLElement} opener Takes the focus back.
 */
function commentForm(text, save, opener) {
  const area = named(phrase('Comment'), el('textarea', {rows: 2, defaultValue: text}));
  const cancel = () => {
    form.remove();
    opener.focus();
  };
  const send = () => {
    form.dataset.sent = 'yes';
    save(area.value);
  };
  area.onkeydown = (event) => {
    if (event.key === 'Escape') cancel();
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) send();
  };
  const remove = () => {
    area.value = '';
    send();
  };
  const form =
      div('comment-form', area,
          div('tools', button(phrase('Save'), send, 'primary'), button(phrase('Cancel'), cancel),
              Boolean(text) && button(phrase('Remove'), remove, 'quiet')));
  return form;
}

/**
 * @param {import('./review_api.js').GradedFile} file
 * @param {string} language
 * @param {(at: string, text: string) => unknown} save
 */
export function drawSource(file, language, save) {
  const rows = colouredLines(file.text, language).map((code, i) => {
    const comments = file.comments.filter(({line}) => line === i + 1);
    const number = named(
        phrase('Comment on line {}', i + 1),
        el('button', {type: 'button', tabIndex: i === 0 ? 0 : -1}, `${i + 1}`));
    const line = div('line', number, code);
    const row = div('', line);
    /** @param {{text: string, at: string}} comment */
    const open = ({text, at}) => {
      if (!row.querySelector('textarea'))
        row.append(commentForm(text, (words) => save(at, words), number));
      row.querySelectorAll('textarea')[0].focus();
    };
    // A click that ends a selection is for copying.
    line.onclick = () =>
        String(getSelection()) || open(comments[0] || {text: '', at: file.place.join(`${i + 1}`)});
    row.append(...comments.map(
        (comment) => el('p', {className: 'comment', onclick: () => open(comment)}, comment.text)));
    return {row, number};
  });
  rows.forEach(({number}, i) => {
    number.onkeydown = (event) => {
      const next = rows[i + (event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : NaN)];
      if (!next) return;
      event.preventDefault();
      next.number.focus();
    };
  });
  return div('source-lines cm-s-default', ...rows.map(({row}) => row));
}
