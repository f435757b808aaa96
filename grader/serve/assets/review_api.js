// The results folder, as the review page knows it.

import {follow, post} from './api.js';
import {randomName} from './storage.js';
import {language, phrase} from './words.js';

/**
 * One cell of the adjustments. An empty value withdraws it.
 * @typedef {object} Decision
 * @property {string} student
 * @property {string} [problem]
 * @property {string} column
 * @property {string} [at] A note's line, or the value of a `show`.
 * @property {string} value
 * @property {boolean} [adds] It must not replace what is there.
 */

/**
 * @typedef {{meaning: string, decisions: Decision[]}} Choice
 * @typedef {{students: string[], text: string, choices: Choice[]}} Doubt
 * @typedef {{problem: string, id: string, text: string, students: string[], example?: string[]}}
 * Group
 * @typedef {{name: string, team: string, score: string, held: boolean, awaited: string[], outcomes:
 * string[]}} Line
 */

/**
 * @typedef {object} Overview
 * @property {string} version
 * @property {string} title
 * @property {string} statistics
 * @property {string} max_score
 * @property {string[]} problems
 * @property {{name: string, max_score: number}[]} manual
 * @property {Line[]} students
 * @property {Doubt[]} doubts
 * @property {boolean} needs_grading
 * @property {{name: string, evidence: string}[]} suspects
 * @property {string[]} wording Those who lose marks to it alone.
 * @property {string[]} prompts Likewise.
 * @property {string[]} warnings
 * @property {string[]} gradebook_warnings
 * @property {{input: string, students: string[]}[]} found
 * @property {{problem: string, students: string[]}[]} similar
 * @property {Group[]} groups
 * @property {{student: string, text: string, needs_a_look: boolean}[]} remarks
 * @property {Record<string, number>} penalties
 * @property {string} comparison
 * @property {string[]} dropped
 * @property {string[]} downloads
 * @property {(Decision & {time: string, before: string})[]} log The latest first.
 */

/**
 * @typedef {object} GradedFile
 * @property {string} name
 * @property {string} text
 * @property {[string, string]} place What stands around a line's number in a Decision's `at`.
 * @property {{line: number, text: string, at: string}[]} comments
 */

/**
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} score
 * @property {string} max_score
 * @property {string} language
 * @property {string} work The label of the hand-in that counts.
 * @property {string} findings HTML.
 * @property {GradedFile[]} files
 * @property {{name: string, verdict: string, shown: boolean}[]} failed
 */

/**
 * @typedef {object} Student
 * @property {string} version
 * @property {string} feedback HTML.
 * @property {string[]} remarks
 * @property {Answer[]} problems
 * @property {Record<string, Record<string, string>>} cells By problem, or "", and by column.
 * @property {{label: string, time: string, files: {name: string, text: string}[]}[]} hand_ins
 */

/** @typedef {{name: string, before: string, after: string, why: string}} Move */

export class Folder {
  /** @param {(text: string) => void} tell Hears how a run of grade is going. */
  constructor(tell) {
    this.tell = tell;
    this.browser = randomName();
    this.overview = /** @type {Overview} */ ({});
    /** @type {Promise<unknown>} */
    this.saving = Promise.resolve();
  }

  async refresh() {
    this.overview = await post('overview', {lang: language()});
  }

  /**
   * @param {string} name
   * @return {Promise<Student>}
   */
  async student(name) {
    const student = await post('student', {name, lang: language()});
    if (student.version !== this.overview.version) await this.refresh();
    return student;
  }

  /**
   * Saves them after any that are still being saved.
   * @param {Decision[]} decisions
   */
  decide(decisions) {
    const save = async () => {
      const {version} = this.overview;
      this.overview = await post('decide', {version, decisions, lang: language()});
      if (this.overview.needs_grading) await this.regrade({}, false);
    };
    return this.saving = this.saving.then(save, save);
  }

  /**
   * @param {object} changes
   * @param {boolean} preview
   */
  async regrade(changes, preview) {
    /** @type {Move[]} */
    let moves = [];
    /** @type {string[]} */
    const remarks = [];
    let error = '';
    /** @param {import('./api.js').JobEvent | {event: 'changes', changes: Move[]}} event */
    const hear = (event) => {
      if (event.event === 'progress') this.tell(event.text);
      if (event.event === 'remark') remarks.push(event.text);
      if (event.event === 'changes') moves = event.changes;
      if (event.event === 'end') error = event.error;
      if (event.event === 'stopped') error = event[language()];
    };
    const {version} = this.overview;
    this.tell(phrase('Grading'));
    try {
      await follow(
          'regrade', {browser: this.browser, version, preview, lang: language(), ...changes}, hear);
    } finally {
      this.tell('');
    }
    if (error) throw new Error(error);
    if (!preview) await this.refresh();
    return {moves, remarks};
  }
}
