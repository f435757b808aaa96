// A change of the tests, the comparison or a penalty: first whose marks would move, and then the
// change.

import {button, div, el, fill, panel} from './dom.js';
import {folded, studentLink, table} from './review_parts.js';
import {phrase} from './words.js';

const COMPARISONS = ['exact', 'lines', 'tokens', 'numbers'];

/** @param {string} id of a comparison or a near miss */
function meaning(id) {
  /** @type {Record<string, string>} */
  const words = {
    'exact': phrase('Every byte'),
    'lines': phrase('The words, and their layout'),
    'tokens': phrase('The words, in order'),
    'numbers': phrase('Only the results'),
    'ignore-case': phrase('In either case'),
    'ignore-prompts': phrase('Without prompts'),
    'layout': phrase('Wrong white space'),
    'wording': phrase('Other wording'),
    'exit-status': phrase('An exit status other than 0'),
    'debug-output': phrase('Prompts or extra output'),
    'class-not-main': phrase('A Java class other than Main'),
    'needs-input-txt': phrase('Reading a file'),
    'needs-output-txt': phrase('Writing a file'),
  };
  return words[id] || id;
}

/** @param {import('./review_parts.js').Desk} desk */
function settings(desk) {
  const view = desk.folder.overview;
  const tick = (/** @type {string} */ id, checked = false) =>
      el('input', {type: 'checkbox', id, checked});
  const words = view.comparison.split(',');
  const mode =
      el('select', {id: 'comparison'},
         !view.comparison && new Option(phrase('As the problem says'), ''),
         ...COMPARISONS.map((name) => new Option(meaning(name), name, false, name === words[0])));
  const extras = ['ignore-case', 'ignore-prompts'].map((name) => tick(name, words.includes(name)));
  const prices = Object.entries(view.penalties).map(([name, percent]) => el('input', {
                                                      type: 'number',
                                                      id: `penalty-${name}`,
                                                      name,
                                                      min: '0',
                                                      max: '100',
                                                      value: `${percent}`
                                                    }));
  const refreeze = tick('refreeze');
  const dropped = view.dropped.map((name) => Object.assign(tick('', true), {name}));
  const changes = () => {
    const more = extras.filter(({checked}) => checked).map(({id}) => id);
    const comparison = [mode.value || (more.length > 0 ? 'tokens' : ''), ...more].join(',');
    const priced =
        prices.filter(({name, value}) => value !== '' && Number(value) !== view.penalties[name]);
    return {
      comparison,
      penalties: Object.fromEntries(priced.map(({name, value}) => [name, Number(value)])),
      refreeze: refreeze.checked,
      dropped: dropped.length > 0 ? dropped.filter(({checked}) => checked).map(({name}) => name) :
                                    undefined,
    };
  };
  return panel(
      phrase('Change the marking'), [], el('h3', {}, phrase('How outputs are compared')),
      div('fields', mode, ...extras.map((box) => el('label', {}, box, meaning(box.id)))),
      el('h3', {}, phrase('What a near miss costs, in percent of a case')),
      div('prices', ...prices.map((field) => el('label', {}, meaning(field.name), field))),
      el('h3', {}, phrase('Tests')),
      div('fields', el('label', {}, refreeze, phrase('Take the problem’s tests as they are now')),
          ...dropped.map((box) => el('label', {}, box, phrase('Leave out {}', box.name)))),
      div('fields',
          Object.assign(
              button(phrase('Preview'), () => desk.propose(changes()), 'primary'),
              {id: 'preview'})));
}

export class RegradeView {
  /** @param {import('./review_parts.js').Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.outcome = div('');
    this.element = div('two-columns', settings(desk), this.outcome);
    this.idle();
  }

  idle() {
    fill(
        this.outcome,
        div('invitation', phrase('A preview shows whose marks would move, and changes nothing.')));
  }

  /** @param {object} changes */
  async preview(changes) {
    const {folder} = this.desk;
    this.idle();
    for (const [name, percent] of Object.entries(Object(changes).penalties || {}))
      Object.assign(Object(document.getElementById(`penalty-${name}`)), {value: percent});
    const {moves, remarks} = await folder.regrade(changes, true);
    const rows = moves.map(
        ({name, before, after, why}) => [studentLink(name), before, el('b', {}, after), why]);
    const apply = () => this.desk.act(async () => {
      await folder.regrade(changes, false);
      location.hash = '';
    });
    const warnings = remarks.filter((text) => /^(Warning|Changed)/.test(text));
    fill(
        this.outcome,
        panel(
            moves.length > 0 ? phrase('Marks that would move: {}', moves.length) :
                               phrase('No mark would move'),
            [
              Object.assign(button(phrase('Apply'), apply, 'primary'), {id: 'apply-regrade'}),
              button(phrase('Cancel'), () => this.idle())
            ],
            ...warnings.map((text) => el('p', {className: 'notice'}, text)),
            moves.length > 0 &&
                table([phrase('Student'), phrase('Before'), phrase('After'), phrase('Why')], rows),
            folded(
                phrase('Other remarks'),
                ...remarks.filter((text) => !warnings.includes(text) && !text.startsWith('Wrote '))
                    .map((text) => el('p', {className: 'notes'}, text)))));
  }
}
