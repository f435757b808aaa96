// The review page: which view is shown, and the keys that move between students.

import {div, el, enliven, errorBox, fill, messageOf, named} from './dom.js';
import {Folder} from './review_api.js';
import {drawHistory, drawOverview} from './review_overview.js';
import {RegradeView} from './review_regrade.js';
import {drawStudent} from './review_student.js';
import {openPage} from './shell.js';
import {phrase} from './words.js';

/** @param {Element} element */
function isTyped(element) {
  const isField = element instanceof HTMLTextAreaElement ||
      (element instanceof HTMLInputElement && element.type === 'text');
  return isField && element.value !== element.defaultValue && !element.closest('[data-sent]');
}

class ReviewPage {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.main = main;
    this.status = el('span', {id: 'status'});
    this.status.setAttribute('role', 'status');
    this.errors = errorBox();
    this.tabs = el('nav');
    this.view = div('');
    this.folder = new Folder((text) => {
      this.status.textContent = text;
      main.classList.toggle('running', Boolean(text));
    });
    /** @type {RegradeView | null} */
    this.regrade = null;
    this.drawings = 0;
    this.drawnAt = '';
  }

  async open() {
    await this.folder.refresh();
    document.title = `${this.folder.overview.title} · Grader`;
    await this.draw();
    fill(this.main, div('sticky', this.tabs, this.errors), this.view);
    enliven(this.view);
    addEventListener(
        'hashchange',
        () => this.attempt(() => this.folder.saving.catch(() => null).then(() => this.draw())));
    addEventListener('beforeunload', (event) => this.hasUnsavedText() && event.preventDefault());
    document.addEventListener('keydown', (event) => this.onKey(event));
  }

  hasUnsavedText() {
    return [...this.view.querySelectorAll('input, textarea')].some(isTyped);
  }

  /** @param {() => Promise<unknown>} work */
  async attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      this.errors.textContent = messageOf(error);
      for (const sent of this.view.querySelectorAll('[data-sent]'))
        sent.removeAttribute('data-sent');
      // What was typed stays, beside the marks as they now are.
      if (Object(error).status === 409) await this.folder.refresh().then(() => this.draw());
      return false;
    }
  }

  /** @param {() => Promise<unknown>} work */
  act(work) {
    this.errors.textContent = '';
    return this.attempt(() => work().then(() => this.draw()));
  }

  /** @param {import('./review_api.js').Decision[]} decisions */
  decide(decisions) {
    return this.act(async () => {
      await this.folder.decide(decisions);
      this.status.textContent = phrase('Saved');
    });
  }

  /** @param {object} changes */
  propose(changes) {
    this.errors.textContent = '';
    this.attempt(async () => {
      if (location.hash !== '#regrade') {
        history.pushState(null, '', '#regrade');
        await this.draw();
      }
      if (this.regrade) await this.regrade.preview(changes);
    });
  }

  /** The view's kind, and the place of its student in the class or -1. */
  route() {
    const [kind, name = ''] = location.hash.slice(1).split('/');
    return {
      kind,
      place:
          this.folder.overview.students.findIndex((each) => each.name === decodeURIComponent(name))
    };
  }

  /**
   * @param {string} kind
   * @param {number} place
   */
  linkTo(kind, place) {
    const student = this.folder.overview.students[place];
    return student ? `#${kind}/${encodeURIComponent(student.name)}` : '';
  }

  drawTabs() {
    const {kind, place} = this.route();
    const {title, students} = this.folder.overview;
    const tab =
        (/** @type {string} */ text, /** @type {string} */ href, isCurrent = false, id = '') => {
          const link = el('a', href ? {href, id} : {id}, text);
          if (isCurrent) link.setAttribute('aria-current', 'page');
          return link;
        };
    const picker = named(
        phrase('Student'),
        el('select', {},
           ...students.map(({name}, i) => new Option(name, `${i}`, false, i === place))));
    picker.onchange = () => location.hash = this.linkTo(kind, picker.selectedIndex);
    const ofStudent = [
      tab(`← ${phrase('Back')} (p)`, this.linkTo(kind, place - 1), false, 'previous'), picker,
      tab(`${phrase('Next')} (n) →`, this.linkTo(kind, place + 1), false, 'next'),
      tab(phrase('Review'), this.linkTo('student', place), kind === 'student'),
      tab(phrase('As the student sees it'), this.linkTo('feedback', place), kind === 'feedback',
          'as-student')
    ];
    const ofClass = [
      tab(phrase('Students'), this.linkTo('student', 0)),
      tab(phrase('Change the marking'), '#regrade', kind === 'regrade'),
      tab(phrase('History'), '#history', kind === 'history')
    ];
    fill(
        this.tabs, tab(title, '#', !kind, 'class'), ...place >= 0 ? ofStudent : ofClass,
        this.status);
  }

  async content() {
    const {kind, place} = this.route();
    const line = this.folder.overview.students[place];
    if (line) {
      const student = await this.folder.student(line.name);
      const latest = this.folder.overview.students.find(({name}) => name === line.name) || line;
      return drawStudent(this, latest, student, kind === 'feedback');
    }
    if (kind === 'regrade') return (this.regrade = new RegradeView(this)).element;
    return kind === 'history' ? drawHistory(this) : drawOverview(this);
  }

  async draw() {
    const number = ++this.drawings;
    const content = await this.content();
    if (number !== this.drawings) return;
    const stays = this.drawnAt === location.hash;
    const focused = document.activeElement ? document.activeElement.id : '';
    const typed = stays ? [...this.view.querySelectorAll('input, textarea')].filter(isTyped) : [];
    const forms = typed.flatMap((field) => field.closest('.comment-form') || []);
    const rows = [...this.view.querySelectorAll('.source-lines > div')];
    const places = forms.map((form) => rows.indexOf(/** @type {Element} */ (form.parentElement)));
    const opened = stays ?
        [...this.view.querySelectorAll('details[open] > summary')].map((each) => each.textContent) :
        [];
    this.drawTabs();
    fill(this.view, content);
    enliven(this.view);
    // Saving one thing must not lose another that is being typed.
    for (const field of typed) {
      const again = field.id && document.getElementById(field.id);
      if (again) Object.assign(again, {value: Object(field).value});
    }
    const newRows = this.view.querySelectorAll('.source-lines > div');
    forms.forEach((form, i) => newRows[places[i]] && newRows[places[i]].append(form));
    for (const summary of this.view.querySelectorAll('summary')) {
      if (opened.includes(summary.textContent) && summary.parentElement)
        summary.parentElement.setAttribute('open', '');
    }
    if (!stays) scrollTo(0, 0);
    this.drawnAt = location.hash;
    const target = focused && document.getElementById(focused);
    if (target) target.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const {kind, place} = this.route();
    const field =
        event.target instanceof HTMLElement && event.target.closest('input, textarea, select');
    if (place < 0 || event.altKey || event.metaKey) return;
    const isSaveAndNext =
        event.key === 'Enter' && event.ctrlKey && field && field.id.startsWith('cell-');
    const step = isSaveAndNext ? 1 :
        field || event.ctrlKey ? 0 :
                                 {n: 1, j: 1, p: -1, k: -1}[event.key];
    if (event.key === 'Escape' && field instanceof HTMLElement && field.id) field.blur();
    if (!step || !this.linkTo(kind, place + step)) return;
    event.preventDefault();
    if (field instanceof HTMLElement && isTyped(field)) field.dispatchEvent(new Event('change'));
    if (this.hasUnsavedText() && !confirm(phrase('Leave without saving what you typed?'))) return;
    this.folder.saving.then(
        () => location.hash = this.linkTo(kind, place + step),
        () => this.folder.saving = Promise.resolve());
  }
}

openPage(() => phrase('Review'), (main) => new ReviewPage(main).open());
