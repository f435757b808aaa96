// What the editor knows of each language. The first whose sign a text shows is taken to be its own.

/** @type {Record<string, {label: string, mode: string, files?: RegExp, sign?: RegExp}>} */
const LANGUAGES = {
  cpp: {
    label: 'C++',
    mode: 'text/x-c++src',
    files: /\.(cpp|cc|cxx|c\+\+)$/i,
    sign: /^\s*(#\s*include\s*<(bits\/|[\w/]+>)|using\s+namespace\b|template\s*<)/m,
  },
  c: {label: 'C', mode: 'text/x-csrc', files: /\.c$/i, sign: /^\s*#\s*include\s*[<"]/m},
  rust:
      {label: 'Rust', mode: 'text/x-rustsrc', files: /\.rs$/i, sign: /^\s*(pub )?fn\s+\w+\s*[(<]/m},
  go: {label: 'Go', mode: 'text/x-go', files: /\.go$/i, sign: /^package\s+main\s*$/m},
  kotlin: {label: 'Kotlin', mode: 'text/x-kotlin', files: /\.kt$/i, sign: /^\s*fun\s+\w+\s*\(/m},
  csharp: {
    label: 'C#',
    mode: 'text/x-csharp',
    files: /\.cs$/i,
    sign: /^\s*using\s+System\b|\bConsole\.(Write|Read)/m,
  },
  java: {
    label: 'Java',
    mode: 'text/x-java',
    files: /\.java$/i,
    sign: /^\s*(import\s+java\.|public\s+(static|class)\b)|\bSystem\.out\./m,
  },
  javascript: {
    label: 'JavaScript',
    mode: 'text/javascript',
    files: /\.[cm]?js$/i,
    sign: /\brequire\(['"]|\bconsole\.log\(|\bprocess\.stdin\b/,
  },
  python: {
    label: 'Python',
    mode: 'text/x-python',
    files: /\.py3?$/i,
    sign: /^\s*(def|import|from|print)\b|\b(input|print|open)\(/m,
  },
  pypy: {label: 'PyPy', mode: 'text/x-python'},
};

/** @param {string} name */
export function languageCalled(name) {
  return LANGUAGES[name] || {label: name, mode: 'text/plain'};
}

/**
 * @param {string} text
 * @param {string[]} offered
 * @return {string} Empty if nothing tells.
 */
export function languageOfText(text, offered) {
  const names = Object.keys(LANGUAGES).filter((name) => offered.includes(name));
  return names.find((name) => (LANGUAGES[name].sign || /(?!)/).test(text)) || '';
}

/**
 * @param {string} file
 * @param {string[]} offered
 */
export function languageOfFile(file, offered) {
  return offered.find((name) => (languageCalled(name).files || /(?!)/).test(file)) || '';
}
