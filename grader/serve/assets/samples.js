// Samples that are typed in or sent by Competitive Companion, and the limits that come with them.

import {button, div, el, fill, named} from './dom.js';
import {phrase} from './words.js';

/** @typedef {{samples: import('./api.js').Sample[], seconds: string, megabytes: string}} Extras */

export class SamplesView {
  /**
   * @param {() => Extras} extras They are edited in place.
   * @param {() => void} changed
   */
  constructor(extras, changed) {
    this.extras = extras;
    this.changed = changed;
    this.summary = el('summary');
    this.list = div('');
    this.element = el('details', {id: 'samples'}, this.summary, this.list);
    this.draw();
  }

  draw() {
    const {samples} = this.extras();
    this.summary.textContent = samples.length > 0 ?
        phrase('Your own samples ({}) and limits', samples.length) :
        phrase('Your own samples and limits');
    const add = button(phrase('Add a sample'), () => {
      samples.push({input: '', answer: ''});
      this.draw();
      this.list.querySelectorAll('textarea')[2 * samples.length - 2].focus();
    }, 'small');
    fill(
        this.list, ...samples.map((_, i) => this.sample(i)),
        div('fields', add, this.limit(phrase('Seconds'), 'seconds'),
            this.limit('MB', 'megabytes')));
  }

  /** @param {number} place */
  sample(place) {
    const {samples} = this.extras();
    const field = (/** @type {string} */ title, /** @type {'input' | 'answer'} */ part) => {
      const area = el('textarea', {rows: 3, value: samples[place][part], spellcheck: false});
      area.oninput = () => {
        samples[place][part] = area.value;
        this.changed();
      };
      return el('label', {}, title, area);
    };
    const remove = button('✕', () => {
      samples.splice(place, 1);
      this.draw();
      this.summary.focus();
      this.changed();
    }, 'quiet');
    return div(
        'sample', field(phrase('Sample input {}', place + 1), 'input'),
        field(phrase('Sample output {}', place + 1), 'answer'), named(phrase('Remove'), remove));
  }

  /**
   * @param {string} title
   * @param {'seconds' | 'megabytes'} key
   */
  limit(title, key) {
    const field = el('input', {type: 'number', min: '0', step: 'any', value: this.extras()[key]});
    field.oninput = () => {
      this.extras()[key] = field.value;
      this.changed();
    };
    return el('label', {}, title, field);
  }
}
