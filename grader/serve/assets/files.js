// Opening a file, by a button or by dropping it.

import {post} from './api.js';
import {button, el, messageOf} from './dom.js';
import {phrase} from './words.js';

/**
 * The server reads it, so that every encoding gives what it does on the command line.
 * @param {File} file
 * @param {number} largest
 * @return {Promise<string>}
 */
async function textOf(file, largest) {
  if (file.size > largest) throw new Error(phrase('It is over the limit of {} KB.', largest >> 10));
  const bytes = new Uint8Array(await file.arrayBuffer());
  return post('text', {bytes: Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')});
}

/**
 * @param {HTMLElement} zone Where a file may be dropped.
 * @param {HTMLElement} errors
 * @param {number} largest
 * @param {(text: string, name: string) => void} take
 * @return {HTMLElement} The button.
 */
export function fileOpener(zone, errors, largest, take) {
  /** @param {FileList | null} files */
  const open = async (files) => {
    if (!files || files.length === 0) return;
    const [file] = files;
    errors.textContent = files.length > 1 ? phrase('Give one file at a time.') : '';
    if (files.length > 1) return;
    try {
      take(await textOf(file, largest), file.name);
    } catch (error) {
      errors.textContent = `${file.name}: ${messageOf(error)}`;
    }
  };
  const chooser = el('input', {type: 'file', hidden: true});
  chooser.onchange = async () => {
    await open(chooser.files);
    chooser.value = '';
  };
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer || !event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open(event.dataTransfer.files);
    }, true);
  }
  return el('span', {}, button(phrase('Open a file'), () => chooser.click(), 'quiet'), chooser);
}
