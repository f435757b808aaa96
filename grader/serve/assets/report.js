// Shows a report, and lets the reader choose how much of it.

import {button, div, el, enliven, fill} from './dom.js';
import {phrase} from './words.js';

const LEVELS = ['verdict', 'input', 'diagnosis', 'line', 'fix'];

/** @param {string} level */
function levelName(level) {
  const names = [phrase('Input'), phrase('Cause'), phrase('Line'), phrase('Fix')];
  return names[LEVELS.indexOf(level) - 1];
}

/**
 * @typedef {object} Actions
 * @property {(report: import('./api.js').Report, lines: number[]) => void} [shown]
 * @property {(changes: import('./api.js').Change[]) => void} [apply]
 * @property {(input: string) => void} [edit]
 */

export class ReportView {
  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.levels = div('levels');
    this.body = div('');
    this.element = div('report', this.levels, this.body);
    /** @type {import('./api.js').Report | null} */
    this.report = null;
    this.level = 'input';
    this.drawn = '';
  }

  /** @param {import('./dom.js').Child[]} placeholder */
  clear(...placeholder) {
    this.report = null;
    this.drawn = '';
    fill(this.levels);
    fill(this.body, ...placeholder);
  }

  /** @param {import('./api.js').Report} report */
  show(report) {
    this.report = report;
    const wanted = LEVELS.indexOf(this.level);
    const view =
        report.views.filter(({level}) => LEVELS.indexOf(level) <= wanted).pop() || report.views[0];
    this.drawLevels(report, view.level);
    const drawn = view.html + report.inputs.length;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    // The server has escaped every text in it.
    this.body.innerHTML = view.html;
    this.addButtons(report, view.level);
    enliven(this.body);
    if (this.actions.shown) this.actions.shown(report, view.lines);
  }

  /**
   * @param {import('./api.js').Report} report
   * @param {string} current
   */
  drawLevels(report, current) {
    if (report.views.length < 2) return fill(this.levels);
    const hadFocus = this.levels.querySelector(':focus');
    const buttons = report.views.map(({level}) => {
      const choice = button(levelName(level), () => {
        this.level = level;
        this.show(report);
      });
      choice.id = `show-${level}`;
      choice.setAttribute('aria-pressed', String(level === current));
      return choice;
    });
    fill(
        this.levels, el('span', {className: 'muted'}, phrase('Show')), div('segments', ...buttons));
    for (const choice of buttons) {
      if (hadFocus && choice.id === hadFocus.id) choice.focus();
    }
  }

  /**
   * @param {import('./api.js').Report} report
   * @param {string} level
   */
  addButtons(report, level) {
    const {apply, edit} = this.actions;
    const failures = this.body.querySelectorAll('.failure');
    failures.forEach((failure, i) => {
      const input = report.inputs[i];
      const heading = failure.querySelector('.copyable h4');
      if (!edit || !heading || typeof input !== 'string') return;
      if (!failure.querySelector('.copy + .input')) {
        const href = URL.createObjectURL(new Blob([input]));
        heading.after(el('a', {href, download: 'input.txt'}, phrase('Download')));
      }
      heading.after(button(phrase('Edit and run'), () => edit(input), 'small edit-input'));
    });
    const repair = this.body.querySelector('.repair');
    if (!repair) return;
    if (failures.length > 0) failures[0].before(repair);
    const evidence = repair.querySelector('p');
    if (!apply || !evidence || level !== 'fix' || report.changes.length === 0) return;
    const applying =
        button(phrase('Apply and check again'), () => apply(report.changes), 'primary');
    evidence.after(Object.assign(applying, {id: 'apply'}));
  }
}
