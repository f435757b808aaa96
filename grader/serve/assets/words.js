// The page's words, in English or in the Korean of locale/ko.json.

/** @type {Record<string, string>} */
let translations = {};

/** @param {'en' | 'ko'} language */
export async function useLanguage(language) {
  document.documentElement.lang = language;
  if (language === 'ko') translations = await (await fetch('ko.json')).json();
}

export function language() {
  return document.documentElement.lang === 'ko' ? 'ko' : 'en';
}

/**
 * @param {string} english With {} or {0} for the values.
 * @param {(string | number)[]} values
 */
export function phrase(english, ...values) {
  let next = 0;
  return (translations[english] || english)
      .replace(/\{(\d*)\}/g, (_, place) => String(values[place ? Number(place) : next++]));
}
