// The Run and Stop buttons, and the following of one job at a time.

import {follow, post} from './api.js';
import {button, div, el, errorBox, messageOf} from './dom.js';
import {ReportView} from './report.js';
import {language, phrase} from './words.js';

/**
 * @typedef {object} Page
 * @property {string} browser Its name, for the server's queue.
 * @property {import('./editor.js').Editor} editor
 * @property {string} label Of the Run button.
 * @property {string} invitation What stands in place of the first report.
 * @property {() => object} problem The rest of a submission. It may throw.
 * @property {(event: import('./api.js').JobEvent) => void} [hear]
 * @property {(input: string) => void} [edit]
 */

export class Runner {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {AbortController | null} */
    this.current = null;
    // The source that the report is about.
    this.checked = '';
    this.runButton = Object.assign(button(page.label, () => this.check(), 'primary'), {id: 'run'});
    this.runButton.append(el('kbd', {}, 'Ctrl ↵'));
    this.stopButton = Object.assign(button(phrase('Stop'), () => this.stop()), {id: 'stop'});
    this.status = el('span', {id: 'status'});
    this.announcement = el('span', {className: 'unseen'});
    this.announcement.setAttribute('role', 'status');
    this.errors = Object.assign(errorBox(), {id: 'run-error'});
    this.report = new ReportView({
      shown: (report, lines) => this.isCurrent() && page.editor.mark(report.errors, lines),
      apply: (changes) => this.apply(changes),
      edit: page.edit,
    });
    this.bar = div('run-bar', this.runButton, this.stopButton, this.status, this.announcement);
    this.element = el('section', {id: 'results'}, this.bar, this.errors, this.report.element);
    this.reset();
    document.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.check();
    });
  }

  reset() {
    if (this.current) this.current.abort();
    this.setRunning(null);
    this.status.textContent = this.errors.textContent = '';
    this.report.clear(div('invitation', this.page.invitation));
  }

  isCurrent() {
    return this.page.editor.code().text === this.checked;
  }

  /** @param {AbortController | null} job */
  setRunning(job) {
    this.current = job;
    if (!job && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.hidden = !job;
    this.element.classList.toggle('running', Boolean(job));
  }

  stop() {
    this.status.textContent = phrase('Stopping');
    post('stop', {browser: this.page.browser}).catch(() => this.reset());
  }

  /** @param {import('./api.js').Change[]} changes */
  apply(changes) {
    if (!this.isCurrent()) {
      this.errors.textContent =
          phrase('The program has changed since this fix was found. Run it again.');
      return;
    }
    this.page.editor.apply(changes);
    this.runButton.focus();
    this.check('fix');
  }

  check(level = 'input') {
    this.report.level = level;
    return this.run({}, this.report, this.errors);
  }

  /**
   * @param {object} more What this run adds to the submission.
   * @param {ReportView} view
   * @param {HTMLElement} errors
   */
  async run(more, view, errors) {
    const {browser, editor} = this.page;
    const job = new AbortController();
    if (this.current) this.current.abort();
    errors.textContent = this.announcement.textContent = '';
    const started = performance.now();
    let ending = '';
    try {
      const source = editor.code().text;
      if (!source.trim()) throw new Error(phrase('Paste your program first.'));
      const submission = {
        browser,
        lang: language(),
        source,
        language: editor.language(),
        ...this.page.problem(),
        ...more
      };
      view.clear();
      if (view === this.report) {
        this.checked = source;
        editor.mark([], []);
        this.bar.scrollIntoView({block: 'nearest'});
      }
      this.setRunning(job);
      this.status.textContent = phrase('Starting');
      await follow('run', submission, (/** @type {import('./api.js').JobEvent} */ event) => {
        if (event.event === 'stopped') ending = event[language()];
        this.hear(event, view, errors);
      }, job.signal);
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      if (!ending && !errors.textContent) ending = phrase('Finished in {} s', seconds);
    } catch (error) {
      errors.textContent = messageOf(error);
    }
    if (job.signal.aborted) return;
    this.setRunning(null);
    this.status.textContent = ending;
  }

  /**
   * @param {import('./api.js').JobEvent} event
   * @param {ReportView} view
   * @param {HTMLElement} errors
   */
  hear(event, view, errors) {
    if (event.event === 'queue') {
      this.status.textContent = phrase('Waiting: you are number {} in the queue', event.place);
    } else if (event.event === 'progress') {
      this.status.textContent = event.text;
    } else if (event.event === 'report') {
      const isFirst = !view.report;
      view.show(event);
      this.announcement.textContent = event.headline;
      const isOutOfSight = view.element.getBoundingClientRect().top > innerHeight - 150;
      if (isFirst && isOutOfSight) view.element.scrollIntoView({block: 'center'});
    } else if (event.event === 'end') {
      errors.textContent = event.error;
    }
    if (this.page.hear && view === this.report) this.page.hear(event);
  }
}
