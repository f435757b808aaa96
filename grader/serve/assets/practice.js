// The practice page: the teacher's problems, and the student's program.

import {div, el, enliven, fill, named, panel} from './dom.js';
import {Editor} from './editor.js';
import {Runner} from './runner.js';
import {keepDraft, openPage} from './shell.js';
import {drawProblem} from './statement.js';
import {keep, randomName, recall} from './storage.js';
import {language, phrase} from './words.js';

/**
 * @param {HTMLElement} main
 * @param {import('./api.js').Setup} setup
 */
function drawPractice(main, setup) {
  const browser = recall('browser', randomName());
  keep('browser', browser);
  const titles = setup.problems.map(({title}, i) => new Option(title[language()], `${i}`));
  const picker = named(phrase('Problem'), el('select', {id: 'pick'}, ...titles));
  const pickKey = `pick ${setup.problems.map(({title}) => title.en)}`;
  picker.value = recall(pickKey, '0');
  const problem = () => setup.problems[Number(picker.value)];
  const draftKey = () => `practice ${picker.value} ${problem().title.en}`;
  const words = {
    id: 'program',
    title: phrase('Your program'),
    placeholder: phrase('Type, paste or drop your program.'),
  };
  /** @type {Editor} */
  const editor = new Editor(words, setup, () => keepDraft(draftKey(), editor.code()));
  const runner = new Runner({
    browser,
    editor,
    label: phrase('Check'),
    invitation: phrase(
        'Your program is run on the samples and on many more inputs. This is practice: nothing is marked or handed in.'),
    problem: () => ({problem: Number(picker.value)}),
  });
  const sheet = div('');
  const limits = phrase(
      'Up to {0} KB of code, {1} runs a minute, and {2} s for a run.', setup.largest_request >> 11,
      Number(setup.runs_a_minute), Number(setup.seconds));
  main.className = 'two-columns';
  const title = titles.length > 1 ? phrase('Problem') : problem().title[language()];
  fill(
      main, panel(title, [titles.length > 1 && picker], sheet),
      div('', editor.element, runner.element, el('p', {className: 'muted notes'}, limits)));
  const showPick = () => {
    keep(pickKey, picker.value);
    document.title = `${problem().title[language()]} · Grader`;
    fill(sheet, drawProblem(problem()));
    enliven(sheet);
    editor.load(recall(draftKey(), {text: '', language: ''}));
    runner.reset();
  };
  picker.onchange = showPick;
  showPick();
}

openPage(() => phrase('Practice'), drawPractice);
