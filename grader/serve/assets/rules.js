// The rules of the input, beside the sentences that they came from, and the reader's corrections.

import {button, div, el, fill, named} from './dom.js';
import {phrase} from './words.js';

/**
 * A row is known by its sentence, or by ":" and the source of its rules.
 * @typedef {Record<string, string>} Corrections
 */

/** @param {string} key */
function rowTitle(key) {
  /** @type {Record<string, string>} */
  const sources = {
    ':user': phrase('Your rules'),
    ':statement': phrase('From the statement'),
    ':reference': phrase('Guessed from the reference'),
    ':samples': phrase('Guessed from the samples'),
    ':convention': phrase('Assumed, as usual in contests'),
  };
  return key in sources ? el('i', {}, sources[key]) : key;
}

export class RulesView {
  /**
   * @param {() => Corrections} corrections
   * @param {() => void} changed
   */
  constructor(corrections, changed) {
    this.corrections = corrections;
    this.changed = changed;
    /** @type {import('./api.js').Rules | null} */
    this.found = null;
    this.element = el('div', {id: 'rules'});
  }

  /** @param {import('./api.js').Rules | null} found */
  show(found) {
    this.found = found;
    // Nothing is redrawn under the reader's hands.
    if (!this.element.querySelector('input:focus')) this.draw();
  }

  draw() {
    const rules = this.found ? this.found.rules : [];
    const unread = this.found ? this.found.unread : [];
    /** @type {Map<string, string[]>} */
    const rows = new Map(unread.map((sentence) => [sentence, []]));
    for (const {text, source, sentence} of rules) {
      const key = sentence || `:${source}`;
      rows.set(key, [...rows.get(key) || [], text]);
    }
    for (const key of Object.keys(this.corrections())) rows.set(key, rows.get(key) || []);
    if (rows.size === 0) return fill(this.element);
    const own = rows.get(':user') || [];
    rows.delete(':user');
    rows.set(':user', own);
    fill(
        this.element, el('h3', {}, phrase('Rules of the searched inputs')),
        ...[...rows].map(([key, texts]) => this.row(key, texts, unread.includes(key))));
  }

  /**
   * @param {string} key
   * @param {string[]} texts
   * @param {boolean} isUnread
   */
  row(key, texts, isUnread) {
    const written = this.corrections()[key] || '';
    const isGuess = key.startsWith(':') && key !== ':user' && key !== ':statement';
    const chips =
        texts.map((text) => el('span', {className: isGuess ? 'chip guess' : 'chip'}, text));
    const said =
        div('said', isUnread && el('span', {className: 'chip unread'}, phrase('Not understood')),
            ...chips);
    const field = named(phrase('Your rule'), el('input', {
                          type: 'text',
                          value: written,
                          hidden: !written,
                          placeholder: '1 <= n <= 2e5',
                          spellcheck: false,
                        }));
    field.oninput = () => {
      this.corrections()[key] = field.value;
      if (!field.value.trim()) delete this.corrections()[key];
    };
    field.onchange = () => {
      field.blur();
      this.changed();
    };
    const correct = button(key === ':user' ? phrase('Add') : phrase('Change'), () => {
      field.value = texts.filter((text) => key !== ':user' && /[≤<=]/.test(text)).join('; ');
      field.hidden = false;
      correct.hidden = true;
      field.focus();
    }, 'quiet');
    correct.hidden = Boolean(written);
    return div('rule', div('sentence', rowTitle(key)), div('', said, field), correct);
  }
}
