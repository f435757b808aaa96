// Requests to the server. Each throws an Error whose message is for the reader.

import {language, phrase} from './words.js';

/**
 * @typedef {{input: string, answer: string}} Sample
 * @typedef {{kind: 'paragraph' | 'item' | 'heading' | 'verbatim', text: string}} Block
 * @typedef {{text: string, source: string, sentence: string}} Rule
 * @typedef {{line: number, text: string}} CompileError
 * @typedef {{line: number, removed: number, added: string[]}} Change
 * @typedef {{level: string, html: string, lines: number[]}} View
 */

/**
 * @typedef {object} Problem
 * @property {{en: string, ko: string}} title
 * @property {Block[]} blocks
 * @property {Sample[]} samples
 * @property {number} seconds
 * @property {number} megabytes
 */

/**
 * @typedef {object} Setup
 * @property {string[]} languages
 * @property {Problem[]} problems
 * @property {number} largest_request
 * @property {boolean} [opens_with_problem]
 * @property {number} [seconds]
 * @property {number} [runs_a_minute]
 */

/**
 * @typedef {object} Report
 * @property {'report'} event
 * @property {string} verdict
 * @property {string} headline
 * @property {View[]} views Each reveals more than the one before.
 * @property {CompileError[]} errors
 * @property {Change[]} changes Those of the best fix.
 * @property {(string | null)[]} inputs The whole of each failure's, unless it is too long.
 */

/**
 * @typedef {{event: 'queue', place: number}} Queued
 * @typedef {{event: 'progress' | 'remark', text: string}} Words
 * @typedef {{event: 'statement', blocks: Block[], examples: number}} Statement
 * @typedef {{event: 'rules', rules: Rule[], unread: string[]}} Rules
 * @typedef {{event: 'end', error: string}} End
 * @typedef {{event: 'stopped', en: string, ko: string}} Stopped
 * @typedef {Queued | Words | Statement | Rules | Report | End | Stopped} JobEvent
 */

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal | null} signal
 */
export async function send(path, body, signal = null) {
  const headers = {'Content-Type': 'application/json'};
  const response =
      await fetch(path, {method: 'POST', headers, body: JSON.stringify(body), signal}).catch(() => {
        throw new Error(phrase('The server does not answer. It may have been stopped.'));
      });
  if (response.ok) return response;
  const lines = (await response.text()).trim().split('\n');
  const cause = lines[language() === 'ko' ? lines.length - 1 : 0];
  throw Object.assign(new Error(cause), {status: response.status});
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body = {}) {
  return (await send(path, body)).json();
}

/**
 * Runs a job, and hands over its events as they come. Aborting the signal ends it in silence.
 * @template {{event: string}} Heard
 * @param {string} path
 * @param {object} body
 * @param {(event: Heard) => void} hear
 * @param {AbortSignal | null} signal
 */
export async function follow(path, body, hear, signal = null) {
  let ended = false;
  try {
    const stream =
        /** @type {ReadableStream<Uint8Array>} */ ((await send(path, body, signal)).body);
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '';;) {
      const {value} = await reader.read().catch(() => ({value: undefined}));
      if (value === undefined) break;
      const lines = value.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() || '';
      // A job that was killed may have left a line unfinished.
      for (const line of lines.filter((each) => each.endsWith('}'))) {
        const event = JSON.parse(line);
        ended = ended || event.event === 'end' || event.event === 'stopped';
        hear(event);
      }
    }
    if (!ended) throw new Error(phrase('The connection was lost before the run ended.'));
  } catch (error) {
    if (!signal || !signal.aborted) throw error;
  }
}
