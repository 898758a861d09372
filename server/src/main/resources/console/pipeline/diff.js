// Compares two texts line by line.

/** Past this many pairs of lines, the changed stretch is shown as replaced whole. */
const MAX_PAIRS = 4_000_000;

const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** Gives `[sign, line]` pairs, where the sign is "+", "-" or " ". */
export function diff(oldText, newText) {
  const [a, b] = [linesOf(oldText), linesOf(newText)];
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [
    ...signed(" ", a.slice(0, head)),
    ...changes(a.slice(head, a.length - tail), b.slice(head, b.length - tail)),
    ...signed(" ", a.slice(a.length - tail)),
  ];
}

const signed = (sign, lines) => lines.map((line) => [sign, line]);

function changes(a, b) {
  const found = [];
  let [i, j] = [0, 0];
  if (a.length * b.length <= MAX_PAIRS) {
    const common = commonLengths(a, b);
    while (i < a.length && j < b.length) {
      if (a[i] === b[j]) {
        found.push([" ", a[i]]);
        [i, j] = [i + 1, j + 1];
      } else if (common[i + 1][j] >= common[i][j + 1]) {
        found.push(["-", a[i++]]);
      } else {
        found.push(["+", b[j++]]);
      }
    }
  }
  return [...found, ...signed("-", a.slice(i)), ...signed("+", b.slice(j))];
}

/** At `[i][j]`, the most lines that `a` from `i` on and `b` from `j` on have in common, in order. */
function commonLengths(a, b) {
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] =
        a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  return common;
}
