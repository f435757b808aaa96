// Builds elements. A string child is always text.

/** @typedef {Node | string | false | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @return {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child ? [child] : []));
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function div(className, ...children) {
  return el('div', {className}, ...children);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export function button(text, onclick, className = '') {
  return el('button', {type: 'button', className, onclick}, text);
}

/**
 * Names a control for screen readers.
 * @template {Element} Named
 * @param {string} label
 * @param {Named} element
 */
export function named(label, element) {
  element.setAttribute('aria-label', label);
  return element;
}

/**
 * A card whose heading has controls at its end.
 * @param {string} title
 * @param {Child[]} controls
 * @param {Child[]} children
 */
export function panel(title, controls, ...children) {
  return el(
      'section', {className: 'panel'},
      div('panel-head', el('h2', {}, title), div('tools', ...controls)), ...children);
}

/** A place for an error, which takes no room while it is empty. */
export function errorBox() {
  const box = el('p', {className: 'error'});
  box.setAttribute('role', 'alert');
  return box;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Has page.js bring a report's replays and Copy buttons to life.
 * @param {Element} element It must be in the document.
 */
export function enliven(element) {
  element.dispatchEvent(new Event('drawn', {bubbles: true}));
}
