// One student: the code, what went wrong, and the marks by hand.

import {button, div, el, panel} from './dom.js';
import {doubtCard, folded, groupForm, table} from './review_parts.js';
import {drawSource} from './review_source.js';
import {phrase} from './words.js';

/**
 * @typedef {import('./review_parts.js').Desk} Desk
 * @typedef {import('./review_api.js').Student} Student
 */

/**
 * @param {string} className
 * @param {string} markup The server has escaped every text in it.
 */
function drawn(className, markup) {
  return Object.assign(div(className), {innerHTML: markup});
}

/**
 * A field that saves itself.
 * @param {Desk} desk
 * @param {string[]} names
 * @param {{problem: string, column: string, value: string}} cell
 */
function cellField(desk, names, {problem, column, value}) {
  const field =
      column === 'note' ? el('textarea', {rows: 3}) : el('input', {type: 'text', size: 6});
  field.id = `cell-${column}-${problem}`;
  field.defaultValue = value;
  const save = () => {
    if (field.dataset.sent || field.value === value || !field.isConnected) return;
    field.dataset.sent = 'yes';
    desk.decide(names.map((student) => ({student, problem, column, value: field.value})));
  };
  field.onchange = save;
  field.oninput = () => delete field.dataset.sent;
  // Text that was put back after a redraw brings no change event.
  field.addEventListener(
      'keydown', (event) => Object(event).key === 'Enter' && column !== 'note' && save());
  return field;
}

/**
 * @param {Desk} desk
 * @param {import('./review_api.js').Line} line
 * @param {Student} student
 */
function marks(desk, line, student) {
  const view = desk.folder.overview;
  const field =
      (/** @type {string} */ problem, /** @type {string} */ column, names = [line.name]) =>
          cellField(desk, names, {problem, column, value: student.cells[problem][column]});
  const team =
      view.students.filter((each) => line.team && each.team === line.team).map(({name}) => name);
  const manual = view.manual.map(
      ({name, max_score: most}) =>
          el('label', {className: 'manual-part'}, name,
             field('', name.toLowerCase(), team.length > 1 ? team : [line.name]), ` / ${most}`,
             team.length > 1 && ` (${phrase('for all of {}', line.team)})`));
  const adjust = (/** @type {string} */ problem, /** @type {string} */ title) => div(
      'fields', el('b', {}, title), el('label', {}, phrase('Take off'), field(problem, 'penalty')),
      el('label', {}, phrase('Set the score to'), field(problem, 'score')),
      el('label', {}, phrase('Extension'), field(problem, 'extension')));
  const scopes = view.problems.length > 1 || view.manual.length > 0 ? view.problems : [];
  const notes = scopes.filter((id) => student.cells[id].note)
                    .map((id) => el('label', {}, id, field(id, 'note')));
  const adjusting = folded(
      phrase('Adjust the score'), adjust('', phrase('Total')),
      ...scopes.map((id) => adjust(id, id)));
  adjusting.open =
      Object.values(student.cells).some((cells) => cells.score || cells.penalty || cells.extension);
  return panel(
      phrase('Marks'),
      [el('b', {id: 'total'},
          `${line.held ? phrase('held ({})', line.score) : line.score} / ${view.max_score}`)],
      ...view.doubts.filter(({students}) => students.includes(line.name))
          .map((doubt) => doubtCard(desk, doubt)),
      div('fields', ...manual), el('label', {}, phrase('Comment'), field('', 'note')), ...notes,
      adjusting, ...student.remarks.map((text) => el('p', {className: 'muted notes'}, text)));
}

/**
 * @param {Desk} desk
 * @param {string} name
 * @param {import('./review_api.js').Answer} answer
 */
function findings(desk, name, answer) {
  if (!answer.findings) return null;
  const {folder} = desk;
  const report = drawn('report', answer.findings);
  const cases = answer.failed.map(({name: at, verdict, shown}) => {
    const decision =
        {student: name, problem: answer.id, column: 'show', at, value: shown ? '' : at};
    const text = shown ? phrase('Hide it again') : phrase('Show it to the student');
    return [at, verdict, button(text, () => desk.decide([decision]), 'quiet')];
  });
  const groups = folder.overview.groups.filter(
      ({problem, students}) =>
          problem === answer.id && students.length > 1 && students.includes(name));
  const seek = () => desk.act(() => folder.regrade({find_fixes: true}, false));
  return panel(
      answer.id, [`${answer.score} / ${answer.max_score}`], report,
      cases.length > 0 && !report.querySelector('.repair') &&
          button(phrase('Look for fixes, for the whole class'), seek, 'quiet'),
      cases.length > 0 &&
          folded(
              `${phrase('Failed cases')} (${cases.length})`,
              table([phrase('Cases'), phrase('Verdict'), ''], cases)),
      ...groups.map((group) => groupForm(desk, group)));
}

/** @param {Student} student */
function handIns(student) {
  const counted = student.problems.map(({work}) => work);
  const all = student.hand_ins.map(
      ({label, time, files}) => folded(
          [time, label, counted.includes(label) && phrase('(graded)')].filter(Boolean).join(' '),
          ...files.flatMap(
              ({name,
                text}) => [el('h4', {}, name), Boolean(text) && el('pre', {tabIndex: 0}, text)])));
  const isAllShown = all.length === 1 && student.problems.some(({files}) => files.length > 0) &&
      student.hand_ins[0].files.length === 1;
  return all.length > 0 && !isAllShown && panel(phrase('Hand-ins, latest first'), [], ...all);
}

/**
 * @param {Desk} desk
 * @param {import('./review_api.js').Line} line
 * @param {Student} student
 * @param {boolean} asStudent Whether to show the feedback page instead.
 */
export function drawStudent(desk, line, student, asStudent) {
  if (asStudent) return drawn('panel feedback', student.feedback);
  const sources = student.problems.flatMap((answer) => answer.files.map((file) => {
    const save = (/** @type {string} */ at, /** @type {string} */ value) =>
        desk.decide([{student: line.name, problem: answer.id, column: 'note', at, value}]);
    return panel(
        file.name,
        [el('span', {className: 'muted notes'}, phrase('Click a line to comment on it'))],
        drawSource(file, answer.language, save));
  }));
  return div(
      'two-columns wide-first',
      div('', ...sources,
          sources.length === 0 && div('panel muted', phrase('No program was graded.')),
          handIns(student)),
      div('', marks(desk, line, student),
          ...student.problems.map((answer) => findings(desk, line.name, answer))));
}
