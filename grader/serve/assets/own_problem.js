// A problem that the reader brings: its statement, samples and rules.

import {follow} from './api.js';
import {button, div, el, errorBox, fill, messageOf, named} from './dom.js';
import {fileOpener} from './files.js';
import {RulesView} from './rules.js';
import {SamplesView} from './samples.js';
import {drawBlocks, markdownOf} from './statement.js';
import {language, phrase} from './words.js';

/**
 * @typedef {object} Brought
 * @property {string} statement
 * @property {import('./rules.js').Corrections} corrections
 * @property {import('./api.js').Sample[]} samples
 * @property {string} seconds
 * @property {string} megabytes
 */

/** @return {Brought} */
export function nothingBrought() {
  return {statement: '', corrections: {}, samples: [], seconds: '', megabytes: ''};
}

// A copy from a judge's page has these. One from a code editor has only colours.
const STRUCTURE = /<(h[1-6]|pre|su[bp]|var|math)\b|section-title/i;
const PAGE = '<!doctype html>';
const MILLISECONDS_OF_TYPING = 400;

export class OwnProblem {
  /**
   * @param {Brought} brought It is edited in place.
   * @param {string} browser
   * @param {() => void} changed
   */
  constructor(brought, browser, changed) {
    this.brought = brought;
    this.browser = browser;
    this.changed = changed;
    /** @type {import('./api.js').Block[]} */
    this.blocks = [];
    this.reading = new AbortController();
    this.timer = 0;
    this.area = named(
        phrase('Statement'), el('textarea', {
          id: 'statement',
          rows: 9,
          placeholder:
              phrase('Paste the statement here. Copy it from the judge’s page, with its samples.'),
        }));
    this.area.oninput = () => this.take(this.area.value, MILLISECONDS_OF_TYPING);
    this.area.onpaste = (event) => this.paste(event);
    this.drawn = el('div', {className: 'statement boxed', tabIndex: 0});
    this.edit = button(phrase('Edit'), () => this.startEditing(), 'quiet');
    this.notes = el('div', {id: 'notes', className: 'muted notes'});
    this.errors = Object.assign(errorBox(), {id: 'problem-error'});
    this.rules = new RulesView(() => brought.corrections, () => this.update(0));
    this.samples = new SamplesView(() => brought, () => this.update(MILLISECONDS_OF_TYPING));
    const zone = div('', this.area, this.drawn);
    const opener = fileOpener(zone, this.errors, 2 << 20, (text) => this.replace(text));
    const clear = button(phrase('Clear'), () => this.load(nothingBrought(), ''), 'quiet');
    this.undo = div('undo');
    this.element =
        div('', this.undo, zone, div('tools', opener, this.edit, clear), this.notes,
            this.rules.element, this.errors, this.samples.element);
    this.replace(brought.statement);
  }

  /** Its part of a submission. */
  fields() {
    const {statement, corrections, samples, seconds, megabytes} = this.brought;
    return {
      statement,
      limits: Object.values(corrections),
      samples: samples.filter(({input, answer}) => (input + answer).trim()),
      time_limit: seconds ? Number(seconds) : undefined,
      memory_limit: megabytes ? Number(megabytes) : undefined,
    };
  }

  /**
   * Takes another problem, and offers the way back.
   * @param {Brought} brought
   * @param {string} news
   */
  load(brought, news) {
    const before = {...this.brought};
    const undo = button(phrase('Undo'), () => {
      this.load(before, '');
      fill(this.undo);
    }, 'quiet');
    fill(this.undo, el('span', {}, news || phrase('Cleared.')), undo);
    Object.assign(this.brought, brought);
    this.samples.draw();
    this.samples.element.open = brought.samples.length > 0;
    this.replace(brought.statement);
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const {clipboardData} = event;
    const selected = this.area.selectionEnd - this.area.selectionStart;
    if (!clipboardData || selected < this.area.value.length) return;
    event.preventDefault();
    const html = clipboardData.getData('text/html');
    this.replace(
        STRUCTURE.test(html) ? PAGE + html.replace(/(<\w[^<>]*?) style="[^"]*"/g, '$1') :
                               clipboardData.getData('text/plain'));
  }

  /**
   * A whole new statement, which is shown as it was read.
   * @param {string} text
   */
  replace(text) {
    this.area.value = text;
    this.blocks = [];
    this.setEditing(true);
    this.take(text, 0);
  }

  /**
   * @param {string} text
   * @param {number} wait
   */
  take(text, wait) {
    this.brought.statement = text;
    this.update(wait);
  }

  /** @param {boolean} editing */
  setEditing(editing) {
    const hadFocus = document.activeElement === this.area;
    this.area.hidden = !editing;
    this.drawn.hidden = this.edit.hidden = editing;
    if (hadFocus && !editing) this.drawn.focus();
  }

  startEditing() {
    if (/^\s*</.test(this.brought.statement)) this.area.value = markdownOf(this.blocks);
    this.setEditing(true);
    this.area.focus();
  }

  /** @param {number} wait */
  update(wait) {
    this.changed();
    clearTimeout(this.timer);
    this.reading.abort();
    this.timer = setTimeout(() => this.read(), wait);
  }

  async read() {
    this.reading = new AbortController();
    this.errors.textContent = '';
    fill(this.notes);
    const fields = this.fields();
    if (!fields.statement.trim() && fields.samples.length === 0) return this.rules.show(null);
    const hear = (/** @type {import('./api.js').JobEvent} */ event) => {
      if (event.event === 'rules') this.rules.show(event);
      if (event.event === 'remark') this.notes.append(el('p', {}, event.text));
      if (event.event === 'end') this.errors.textContent = event.error;
      if (event.event === 'end' && event.error) this.rules.show(this.rules.found);
      if (event.event !== 'statement') return;
      if (this.blocks.length === 0 && event.examples > 0) this.setEditing(false);
      this.blocks = event.blocks;
      fill(this.drawn, ...drawBlocks(event.blocks));
    };
    try {
      const request = {browser: `${this.browser} reads`, lang: language(), ...fields};
      await follow('run', request, hear, this.reading.signal);
    } catch (error) {
      this.errors.textContent = messageOf(error);
    }
  }
}
