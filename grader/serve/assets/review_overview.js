// The class: what needs a decision comes first.

import {send} from './api.js';
import {button, div, el, panel} from './dom.js';
import {doubtCard, folded, groupForm, studentLink, studentLinks, table} from './review_parts.js';
import {phrase} from './words.js';

/** @typedef {import('./review_parts.js').Desk} Desk */

/**
 * @param {string} text
 * @param {import('./dom.js').Child[]} children
 */
function item(text, ...children) {
  return div('item', el('p', {}, text), ...children);
}

/** @param {Desk} desk */
function decisions(desk) {
  const {folder} = desk;
  const view = folder.overview;
  const preview = (/** @type {string} */ text, /** @type {object} */ changes) =>
      button(text, () => desk.propose(changes));
  const nearMiss =
      (/** @type {string[]} */ names, /** @type {string} */ fault, /** @type {string} */ text) =>
          names.length > 0 && view.penalties[fault] === 100 &&
      item(text, studentLinks(names),
           preview(phrase('Preview taking off only 10%'), {penalties: {[fault]: 10}}));
  const unmarked = view.manual.map(({name}) => {
    const waiting = view.students.filter(({awaited}) => awaited.includes(name));
    const start = waiting.length > 0 &&
        Object.assign(studentLink(waiting[0].name), {textContent: phrase('Start marking')});
    return start &&
        item(phrase('Totals that are held until you mark {0}: {1}.', name, waiting.length), start);
  });
  return [
    view.needs_grading &&
        item(
            phrase('A decision is saved, and takes effect when the class is graded again.'),
            button(phrase('Grade again'), () => desk.act(() => folder.regrade({}, false)))),
    ...view.doubts.map((doubt) => doubtCard(desk, doubt)),
    ...view.suspects.map(
        ({name, evidence}) => item(
            phrase('Nearly everyone fails {0} in the same way ({1}).', name, evidence),
            preview(phrase('Preview leaving it out'), {dropped: [...view.dropped, name]}))),
    nearMiss(view.wording, 'wording', phrase('These lose marks to wording alone.')),
    nearMiss(
        view.prompts, 'debug-output',
        phrase('These lose marks to prompts or other extra output alone.')),
    ...view.found.map(
        ({input, students}, i) => item(
            phrase('These pass the tests, but fail on this input.'), studentLinks(students),
            el('pre', {}, input),
            preview(phrase('Preview counting it for everyone'), {added: [i]}))),
    ...unmarked,
  ].filter(Boolean);
}

/** @param {import('./review_api.js').Overview} view */
function remarks(view) {
  const list = (/** @type {boolean} */ needed) =>
      view.remarks.filter((remark) => remark.needs_a_look === needed)
          .map(({student, text}) => el('p', {}, studentLink(student), `: ${text}`));
  const similar = view.similar.map(
      ({problem, students}) => item(
          `${problem}: ${
              phrase('The same program but for names, comments and layout, which may be chance')}`,
          studentLinks(students)));
  const harmless = list(false);
  const all = [
    ...view.warnings.map((text) => item(text)), ...similar, ...list(true),
    harmless.length > 0 && folded(`${phrase('Other remarks')} (${harmless.length})`, ...harmless)
  ];
  return all.some(Boolean) && panel(phrase('To look into'), [], ...all);
}

/** @param {Desk} desk */
function mistakes(desk) {
  const {groups, problems} = desk.folder.overview;
  const titles = [phrase('Input'), phrase('Expected'), phrase('Printed')];
  const cards = groups.map(
      (group) =>
          div('item group',
              el('h3', {}, `${problems.length > 1 ? `${group.problem}: ` : ''}${group.id}`),
              el('p', {}, group.text),
              div('example',
                  ...(group.example || [])
                      .map((text, i) => div('', el('h4', {}, titles[i]), el('pre', {}, text)))),
              studentLinks(group.students), groupForm(desk, group)));
  return cards.length > 0 && panel(phrase('Mistakes, commonest first'), [], ...cards);
}

/** @param {Desk} desk */
function downloads(desk) {
  const view = desk.folder.overview;
  const save = async (/** @type {string} */ name) => {
    const href = URL.createObjectURL(await (await send('download', {name})).blob());
    el('a', {href, download: name}).click();
  };
  const held = view.students.filter((student) => student.held).length;
  return panel(
      phrase('Download'), [],
      div('tools downloads',
          ...view.downloads.map((name) => button(name, () => desk.act(() => save(name))))),
      held > 0 &&
          el('p', {className: 'notice'},
             phrase('Held marks, which are in no gradebook file: {}', held)),
      ...view.gradebook_warnings.map((text) => el('p', {className: 'notice'}, text)));
}

/** @param {Desk} desk */
export function drawOverview(desk) {
  const view = desk.folder.overview;
  const open = decisions(desk);
  const rows = view.students.map(
      ({name, score, held, outcomes}) =>
          [studentLink(name),
           held ? el('span', {className: 'chip unread'}, phrase('held ({})', score)) : score,
           ...outcomes]);
  return div(
      'two-columns wide-first',
      div('',
          panel(
              phrase('To decide'), [], ...open,
              open.length === 0 &&
                  el('p', {className: 'muted'}, phrase('Nothing is waiting for you.'))),
          remarks(view), mistakes(desk)),
      div('', downloads(desk),
          panel(
              phrase('Students'), [], el('p', {className: 'muted'}, view.statistics),
              table(
                  [phrase('Student'), `${phrase('Score')} / ${view.max_score}`, ...view.problems],
                  rows))));
}

/** @param {Desk} desk */
export function drawHistory(desk) {
  const {log} = desk.folder.overview;
  const rows = log.map(
      ({time, student, problem, column, at, before, value}) =>
          [new Date(time).toLocaleString(), student.length > 1 ? studentLink(student) : student,
           [problem, column, at && at.replace(/#\w{6}$/, '')].filter(Boolean).join(' '), before,
           value]);
  const headings =
      [phrase('When'), phrase('Student'), phrase('What'), phrase('Before'), phrase('After')];
  return panel(
      phrase('History'), [],
      log.length > 0 ? table(headings, rows) :
                       el('p', {className: 'muted'}, phrase('Nothing has been decided here yet.')));
}
