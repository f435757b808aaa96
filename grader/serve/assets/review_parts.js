// What several of the review page's views draw.

import {button, div, el, named} from './dom.js';
import {phrase} from './words.js';

/**
 * @typedef {object} Desk
 * @property {import('./review_api.js').Folder} folder
 * @property {(work: () => Promise<unknown>) => Promise<boolean>} act Does it, and then draws the
 * view again or shows the error.
 * @property {(decisions: import('./review_api.js').Decision[]) => Promise<boolean>} decide
 * @property {(changes: object) => void} propose Previews a regrade.
 */

/** @param {string} name */
export function studentLink(name) {
  return el('a', {href: `#student/${encodeURIComponent(name)}`}, name);
}

/** @param {string[]} names */
export function studentLinks(names) {
  return el('p', {className: 'names'}, ...names.map(studentLink));
}

/**
 * @param {string[]} headings
 * @param {import('./dom.js').Child[][]} rows
 */
export function table(headings, rows) {
  const head = el('tr', {}, ...headings.map((text) => el('th', {scope: 'col'}, text)));
  const body = rows.map((cells) => el('tr', {}, ...cells.map((cell) => el('td', {}, cell))));
  return div(
      'scroll', el('table', {className: 'list'}, el('thead', {}, head), el('tbody', {}, ...body)));
}

/**
 * @param {string} title
 * @param {import('./dom.js').Child[]} children
 */
export function folded(title, ...children) {
  return el('details', {}, el('summary', {}, title), ...children);
}

/**
 * @param {Desk} desk
 * @param {import('./review_api.js').Doubt} doubt
 */
export function doubtCard(desk, doubt) {
  const choices = doubt.choices.map(({meaning, decisions}) => {
    // An offered lateness or score is an example, so it can be changed.
    const open = decisions.find(({column, value}) => column === 'late' && value !== '0');
    const field = open && named(meaning, el('input', {type: 'text', value: open.value, size: 10}));
    const choose = button(
        meaning,
        () => desk.decide(decisions.map(
            (each) => field && each === open ? {...each, value: field.value} : each)));
    return div('tools', choose, field || null);
  });
  return div(
      'item doubt', studentLinks(doubt.students), el('p', {}, doubt.text),
      div('tools', ...choices));
}

/**
 * One comment, and perhaps a penalty or a score, for all of them.
 * @param {Desk} desk
 * @param {import('./review_api.js').Group} group
 */
export function groupForm(desk, group) {
  const note = named(phrase('Comment'), el('textarea', {rows: 2, placeholder: phrase('Comment')}));
  const fields = {
    note,
    penalty: el('input', {type: 'text', size: 5}),
    score: el('input', {type: 'text', size: 5})
  };
  for (const [column, field] of Object.entries(fields))
    field.id = `group ${group.problem} ${group.id} ${column}`;
  const give = () => desk.decide(group.students.flatMap(
      (student) => Object.entries(fields)
                       .filter(([, field]) => field.value.trim())
                       .map(
                           ([column, {value}]) =>
                               ({student, problem: group.problem, column, value, adds: true}))));
  return folded(
      phrase('Comment on or adjust all {}', group.students.length), note,
      div('fields', el('label', {}, phrase('Take off'), fields.penalty),
          el('label', {}, phrase('Set the score to'), fields.score),
          button(phrase('Give it to all {}', group.students.length), () => {
            for (const field of Object.values(fields)) field.dataset.sent = 'yes';
            give();
          }, 'primary')));
}
