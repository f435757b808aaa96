// What every page has around it.

import {post} from './api.js';
import {button, div, el, errorBox, fill, messageOf} from './dom.js';
import {keep, recall} from './storage.js';
import {language, phrase, useLanguage} from './words.js';

const alarm = errorBox();

/**
 * @param {string} key
 * @param {unknown} draft
 */
export function keepDraft(key, draft) {
  alarm.textContent =
      keep(key, draft) ? '' : phrase('This browser cannot keep your draft, so a reload loses it.');
}

function languageButton() {
  const other = language() === 'ko' ? 'en' : 'ko';
  const toggle = button(other === 'ko' ? '한국어' : 'English', () => {
    keep('language', other);
    location.reload();
  }, 'quiet');
  return Object.assign(toggle, {id: 'language', lang: other});
}

/**
 * Asks the server how the page is set up, and has `draw` fill in its <main>.
 * @template Setup
 * @param {() => string} tagline
 * @param {(main: HTMLElement, setup: Setup) => unknown} draw
 */
export async function openPage(tagline, draw) {
  const main = el('main');
  try {
    const setup = await post('setup');
    const usual = setup.lang || (navigator.language.startsWith('ko') ? 'ko' : 'en');
    await useLanguage(recall('language', usual));
    const brand = el('h1', {}, el('img', {src: 'icon.svg', alt: ''}), 'Grader');
    const header = el('header', {}, brand, div('muted tagline', tagline()), languageButton());
    fill(document.body, header, alarm, main);
    await draw(main, setup);
  } catch (error) {
    alarm.textContent = messageOf(error);
    document.body.append(alarm);
  }
}
