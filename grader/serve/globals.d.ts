// What index.html loads before a page's module.
declare const katex: {
  render(tex: string, into: HTMLElement, options: object): void;
};
