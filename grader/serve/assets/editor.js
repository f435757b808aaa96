// A program's editor, with its language and its marks.

import {div, el, errorBox, named, panel} from './dom.js';
import {fileOpener} from './files.js';
import {languageCalled, languageOfFile, languageOfText} from './languages.js';
import {phrase} from './words.js';

/** @typedef {{text: string, language: string}} Code An empty language is to be detected. */

export class Editor {
  /**
   * @param {{id: string, title: string, placeholder: string}} words
   * @param {import('./api.js').Setup} setup
   * @param {() => void} changed
   */
  constructor(words, setup, changed) {
    this.offered = setup.languages;
    this.detected = new Option('', '');
    const options = this.offered.map((name) => new Option(languageCalled(name).label, name));
    this.choice = named(phrase('Language'), el('select', {}, this.detected, ...options));
    const frame = div('editor');
    const errors = errorBox();
    const opener = fileOpener(frame, errors, setup.largest_request / 2, (text, name) => {
      this.view.setValue(text);
      const own = languageOfFile(name, this.offered);
      this.choice.value = own === languageOfText(text, this.offered) ? '' : own;
      update();
    });
    const exit = el('p', {className: 'hint', tabIndex: -1}, phrase('Esc leaves the editor.'));
    this.element = panel(words.title, [opener, this.choice], errors, frame, exit);
    this.element.id = words.id;
    this.view = CodeMirror(frame, {
      lineNumbers: true,
      indentUnit: 4,
      matchBrackets: true,
      placeholder: words.placeholder,
      screenReaderLabel: words.title,
      extraKeys: {
        'Esc': () => exit.focus(),
        'Tab': (view) =>
            view.execCommand(view.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
        'Shift-Tab': false,
      },
    });
    new ResizeObserver(() => this.view.refresh()).observe(frame);
    /** @type {(() => void)[]} */
    this.unmarkers = [];
    const update = () => {
      this.showLanguage();
      changed();
    };
    this.choice.onchange = update;
    this.view.on('change', (_, change) => change.origin === 'load' || update());
  }

  /** @return {Code} */
  code() {
    return {text: this.view.getValue(), language: this.choice.value};
  }

  /** @param {Code} code */
  load(code) {
    const whole = {line: this.view.lineCount(), ch: 0};
    this.view.replaceRange(code.text, {line: 0, ch: 0}, whole, 'load');
    this.view.clearHistory();
    this.view.setCursor(0, 0);
    this.choice.value = this.offered.includes(code.language) ? code.language : '';
    this.mark([], []);
    this.showLanguage();
  }

  /** Throws if it is neither chosen nor plain from the text. */
  language() {
    const name = this.choice.value || languageOfText(this.view.getValue(), this.offered);
    if (name) return name;
    this.choice.focus();
    throw new Error(phrase('Choose the language of the program.'));
  }

  showLanguage() {
    const name = languageOfText(this.view.getValue(), this.offered);
    this.detected.text =
        name ? phrase('{} (detected)', languageCalled(name).label) : phrase('Detect the language');
    const mode = languageCalled(this.choice.value || name).mode;
    if (this.view.getOption('mode') !== mode) this.view.setOption('mode', mode);
  }

  /**
   * Replaces the marks. Lines are counted from 1.
   * @param {import('./api.js').CompileError[]} errors
   * @param {number[]} suspects
   */
  mark(errors, suspects) {
    for (const unmark of this.unmarkers.splice(0)) unmark();
    const within = (/** @type {number} */ line) => Math.min(line, this.view.lineCount()) - 1;
    const lines = [...errors.map((error) => error.line), ...suspects].map(within);
    lines.forEach((line, i) => {
      const look = i < errors.length ? 'error-line' : 'suspect-line';
      const handle = this.view.addLineClass(line, 'wrap', look);
      this.unmarkers.push(() => this.view.removeLineClass(handle, 'wrap', look));
      if (i >= errors.length) return;
      const widget = this.view.addLineWidget(line, div('line-error', errors[i].text));
      this.unmarkers.push(() => widget.clear());
    });
    if (lines.length > 0) this.view.scrollTo(0, this.view.heightAtLine(lines[0], 'local') - 80);
  }

  /**
   * As one step that can be undone.
   * @param {import('./api.js').Change[]} changes In the order of their lines.
   */
  apply(changes) {
    this.view.operation(() => {
      for (const {line, removed, added} of [...changes].reverse()) {
        const lead = line > this.view.lineCount() ? '\n' : '';
        this.view.replaceRange(
            lead + added.map((text) => text + '\n').join(''), {line: line - 1, ch: 0},
            {line: line - 1 + removed, ch: 0});
      }
    });
  }
}
