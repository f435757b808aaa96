// What survives a reload. A tab keeps its own copy, and a new tab starts from the latest.

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @return {Value}
 */
export function recall(key, otherwise) {
  try {
    const text = sessionStorage.getItem(key) || localStorage.getItem(key);
    return text ? JSON.parse(text) : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @return {boolean} Whether the browser had room, and allows it.
 */
export function keep(key, value) {
  try {
    for (const store of [sessionStorage, localStorage]) store.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function randomName() {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
