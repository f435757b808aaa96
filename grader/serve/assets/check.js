// The check page: a problem, an accepted program, and the program to be checked.

import {post} from './api.js';
import {button, div, el, enliven, errorBox, fill, named, panel} from './dom.js';
import {Editor} from './editor.js';
import {nothingBrought, OwnProblem} from './own_problem.js';
import {ReportView} from './report.js';
import {Runner} from './runner.js';
import {keepDraft, openPage} from './shell.js';
import {drawProblem} from './statement.js';
import {randomName, recall} from './storage.js';
import {language, phrase} from './words.js';

const MOST_EARLIER = 20;
const MILLISECONDS_BETWEEN_LOOKS = 1500;

/** An input of the reader's own, with its own report. */
class Trial {
  /** @param {(more: object, view: ReportView, errors: HTMLElement) => void} run */
  constructor(run) {
    this.area = named(phrase('Input'), el('textarea', {rows: 4, spellcheck: false}));
    const view = new ReportView({});
    const errors = errorBox();
    const go = () => run({input: this.area.value, earlier: []}, view, errors);
    this.area.onkeydown = (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.stopPropagation();
      go();
    };
    this.element =
        el('details', {id: 'trial', className: 'panel'},
           el('summary', {}, phrase('Try an input of your own')), this.area,
           button(phrase('Run this input'), go), errors, view.element);
  }

  /** @param {string} input */
  open(input) {
    this.element.open = true;
    this.area.value = input;
    this.area.focus();
  }
}

class CheckPage {
  /**
   * @param {HTMLElement} main
   * @param {import('./api.js').Setup} setup
   */
  constructor(main, setup) {
    this.setup = setup;
    const noCode = {text: '', language: ''};
    this.draft = recall('check', {program: noCode, accepted: noCode, own: nothingBrought()});
    // By title, and for this list only, since the next server may have another.
    this.pickKey = `pick ${setup.problems.map(({title}) => title.en)}`;
    /** @type {string[]} */
    this.earlier = [];
    const browser = randomName();
    this.program = new Editor(
        {
          id: 'program',
          title: phrase('Your program'),
          placeholder: phrase('Paste or drop the program that the judge rejects.'),
        },
        setup, () => this.save());
    this.accepted = new Editor(
        {
          id: 'accepted',
          title: phrase('An accepted program'),
          placeholder: phrase('Paste or drop one that you trust. A slow brute force will do.'),
        },
        setup, () => this.save());
    this.program.load(this.draft.program);
    this.accepted.load(this.draft.accepted);
    this.own = new OwnProblem(this.draft.own, browser, () => {
      this.earlier = [];
      if (this.runner && this.runner.current) this.runner.stop();
      this.save();
    });
    this.sheet = div('');
    this.picker = this.makePicker();
    const trial = new Trial((more, view, errors) => this.runner.run(more, view, errors));
    /** @type {Runner} */
    this.runner = new Runner({
      browser,
      editor: this.program,
      label: phrase('Find the bug'),
      invitation: phrase(
          'Grader runs both programs on inputs that keep the rules, and shows a small one that yours gets wrong.'),
      problem: () => this.problem(),
      hear: (event) => this.hear(event),
      edit: (input) => trial.open(input),
    });
    main.className = 'two-columns';
    fill(
        main,
        div('', panel(phrase('Problem'), [this.picker], this.own.element, this.sheet),
            this.accepted.element),
        div('', this.program.element, this.runner.element, trial.element));
    this.showPick();
    setInterval(() => this.askCompanion(), MILLISECONDS_BETWEEN_LOOKS);
    addEventListener('focus', () => this.askCompanion());
  }

  makePicker() {
    const options = this.setup.problems.map(({title}, i) => new Option(title[language()], `${i}`));
    const picker =
        el('select', {id: 'pick'}, new Option(phrase('From a statement'), ''), ...options);
    picker.value = recall(this.pickKey, this.setup.opens_with_problem ? '0' : '');
    picker.onchange = () => this.showPick();
    return named(phrase('Problem'), picker);
  }

  showPick() {
    const {value} = this.picker;
    keepDraft(this.pickKey, value);
    this.earlier = [];
    this.runner.reset();
    this.own.element.hidden = this.accepted.element.hidden = value !== '';
    fill(this.sheet, value !== '' && drawProblem(this.setup.problems[Number(value)]));
    enliven(this.sheet);
  }

  save() {
    Object.assign(this.draft, {program: this.program.code(), accepted: this.accepted.code()});
    keepDraft('check', this.draft);
  }

  problem() {
    const {earlier} = this;
    if (this.picker.value !== '') return {earlier, problem: Number(this.picker.value)};
    const reference = this.accepted.code().text;
    return {
      earlier,
      ...this.own.fields(),
      ...reference.trim() ? {reference, reference_language: this.accepted.language()} : {},
    };
  }

  /** @param {import('./api.js').JobEvent} event */
  hear(event) {
    if (event.event === 'rules' && this.picker.value === '') this.own.rules.show(event);
    if (event.event !== 'report') return;
    let room = this.setup.largest_request / 3;
    const found = event.inputs.flatMap((input) => input === null ? [] : [input]);
    this.earlier = [...new Set([...found, ...this.earlier])]
                       .filter((input) => (room -= input.length) > 0)
                       .slice(0, MOST_EARLIER);
  }

  async askCompanion() {
    const sent = !document.hidden && await post('companion').catch(() => null);
    if (!sent) return;
    this.picker.value = '';
    this.showPick();
    if (sent.interactive) {
      this.own.errors.textContent =
          phrase('{} is interactive, which this page cannot judge.', sent.title);
      return;
    }
    const limits = {seconds: String(sent.seconds), megabytes: String(sent.megabytes)};
    this.own.load(
        {...nothingBrought(), samples: sent.samples, ...limits},
        phrase('Received {}. Paste its statement too, for the rules.', sent.title));
  }
}

openPage(
    () => phrase('Find the input that your program gets wrong'),
    (main, /** @type {import('./api.js').Setup} */ setup) => new CheckPage(main, setup));
