// Draws a statement's blocks and samples. Only formulas and quoted code become more than text.

import {div, el} from './dom.js';
import {phrase} from './words.js';

/** @param {string} tex */
function formula(tex) {
  const span = el('span');
  try {
    katex.render(tex, span, {strict: false, maxSize: 5});
  } catch {
    span.textContent = tex;
  }
  return span;
}

/** @param {string} text */
function inline(text) {
  return text.split(/(\$+[^$]+\$+|`[^`]+`|[_^]\{[^{}]*\})/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    if (piece[0] === '$') return formula(piece.replace(/^\$+|\$+$/g, ''));
    if (piece[0] === '`') return el('code', {}, piece.slice(1, -1));
    return el(piece[0] === '^' ? 'sup' : 'sub', {}, piece.slice(2, -1));
  });
}

/** @param {import('./api.js').Block[]} blocks */
export function drawBlocks(blocks) {
  return blocks.map(({kind, text}) => {
    if (kind === 'heading') return el('h3', {}, ...inline(text));
    if (kind !== 'verbatim') return el('p', {className: kind}, ...inline(text.trim()));
    // A sample may hold any character, and a drawing of the input has names between dollars.
    const lines = text.replace(/^\n+|\s+$/g, '');
    return el('pre', {tabIndex: 0}, ...(/\$[A-Za-z\\]/.test(lines) ? inline(lines) : [lines]));
  });
}

/**
 * The same as Markdown, to be edited.
 * @param {import('./api.js').Block[]} blocks
 */
export function markdownOf(blocks) {
  const openings = {paragraph: '', item: '- ', heading: '## ', verbatim: '```\n'};
  return blocks
      .map(({kind, text}) => openings[kind] + text.trim() + (kind === 'verbatim' ? '\n```' : ''))
      .join('\n\n');
}

/**
 * @param {string} title
 * @param {string} text
 */
function copyable(title, text) {
  const copy = el('button', {type: 'button', className: 'copy'}, phrase('Copy'));
  copy.dataset.done = phrase('Copied');
  return div('copyable', el('h4', {}, title), copy, el('pre', {tabIndex: 0}, text));
}

/** @param {import('./api.js').Problem} problem */
export function drawProblem(problem) {
  const limits = phrase(
      '{0} s and {1} MB for each case. Slower languages may get more.', problem.seconds,
      problem.megabytes);
  const samples = problem.samples.map(
      ({input, answer}, i) =>
          div('answers', copyable(phrase('Sample input {}', i + 1), input),
              copyable(phrase('Sample output {}', i + 1), answer)));
  return div(
      'statement', el('p', {className: 'muted'}, limits), ...drawBlocks(problem.blocks),
      ...samples);
}
