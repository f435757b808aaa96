const [, width, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const cells = rows.join("");
const w = Number(width);
const GONE = 0;

function slide(at, step, other) {
  while (cells[at + step] !== "#" && at + step !== other) {
    at += step;
    if (cells[at] === "O") return GONE;
  }
  return at;
}

function tilt(red, blue, step) {
  if ((red - blue) * step > 0) {
    const r = slide(red, step, blue);
    return [r, slide(blue, step, r)];
  }
  const b = slide(blue, step, red);
  return [slide(red, step, b), b];
}

function solve() {
  let frontier = new Set([cells.indexOf("R") * 100 + cells.indexOf("B")]);
  for (let turn = 1; turn <= 10; turn++) {
    const next = new Set();
    for (const key of frontier) {
      for (const step of [w, -1, -w, 1]) {
        const [r, b] = tilt(Math.floor(key / 100), key % 100, step);
        if (b === GONE) continue;
        if (r === GONE) return 1;
        next.add(r * 100 + b);
      }
    }
    frontier = next;
  }
  return 0;
}

console.log(String(solve()));
