const tokens = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const grid = tokens.slice(2, -2);
const [probeRow, probeCol] = tokens.slice(-2).map((number) => Number(number) - 1);

/** @param {number} first */
function lifetime(first) {
  let [row, col, heading] = [probeRow, probeCol, first];
  for (let seconds = 1; ; seconds++) {
    row += [-1, 0, 1, 0][heading];
    col += [0, 1, 0, -1][heading];
    const cell = grid[row]?.[col] ?? "C";
    if (cell === "C") return seconds;
    if (cell === "/") heading ^= 1;
    if (cell === "\\") heading = 3 - heading;
    if (row === probeRow && col === probeCol && heading === first) return Infinity;
  }
}

const times = [0, 1, 2, 3].map(lifetime);
const longest = Math.max(...times);
console.log("URDL"[times.indexOf(longest)]);
console.log(longest === Infinity ? "Voyager" : String(longest));
