// Draws each picture on its canvases, up to the step that its slider shows.

/**
 * @typedef {object} Board
 * @property {number} rows
 * @property {number} cols
 * @property {number} origin the number of the first row and column
 * @property {string} symbols one for each cell
 * @property {string} tones a digit for each cell, an index into TONES
 * @property {number[] | null} deadlines when each cell is swallowed
 */

/**
 * @typedef {object} Animation
 * @property {string} mover
 * @property {Board[]} boards
 * @property {number[]} steps board, row, column and time of each step
 * @property {string} symbols one for each step
 */

const TONES = ["--plain", "--solid", "--hazard", "--portal", "--landmark"];
const HAZARD = 2;
const BOARD_PIXELS = 500;
const MAX_CELL_PIXELS = 44;
const LEGIBLE_PIXELS = 9;
/** @type {Record<string, string>} */
const MOVERS = { "^": "▲", ">": "▶", v: "▼", "<": "◀", "@": "●" };

/**
 * @param {Animation} animation
 * @param {number} index
 * @returns {{ board: number, row: number, col: number, time: number }}
 */
function stepAt(animation, index) {
  const [board = -1, row = 0, col = 0, time = index] = animation.steps.slice(4 * index, 4 * index + 4);
  return { board, row, col, time };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Animation} animation
 * @param {number} index which board
 * @param {number} position the slider's value
 */
function draw(canvas, animation, index, position) {
  const { rows, cols, symbols, tones, deadlines } = animation.boards[index];
  const cell = Math.max(1, Math.min(MAX_CELL_PIXELS, Math.floor(BOARD_PIXELS / Math.max(rows, cols, Math.min(2 * cols, 20)))));
  const pen = canvas.getContext("2d");
  if (!pen) return;
  canvas.width = 2 * cols * cell;
  canvas.height = 2 * rows * cell;
  canvas.style.width = `${cols * cell}px`;
  pen.scale(2 * cell, 2 * cell);
  pen.font = "0.6px ui-monospace, monospace";
  pen.textAlign = "center";
  pen.textBaseline = "middle";

  const style = getComputedStyle(canvas);
  const fills = TONES.map((tone) => style.getPropertyValue(tone));
  const now = stepAt(animation, position);
  const side = cell >= LEGIBLE_PIXELS ? 1 - 1 / cell : 1;
  const fillOf = (/** @type {number} */ at) => fills[deadlines && deadlines[at] <= now.time ? HAZARD : Number(tones[at])];
  for (let at = 0; at < rows * cols; at++) {
    pen.fillStyle = fillOf(at);
    pen.fillRect(at % cols, Math.floor(at / cols), side, side);
  }

  pen.strokeStyle = style.getPropertyValue("--trail");
  pen.lineWidth = Math.max(0.06, Math.min(0.3, 2 / cell));
  pen.lineJoin = "round";
  pen.beginPath();
  for (let step = 0, wasHere = false; step <= position; step++) {
    const { board, row, col } = stepAt(animation, step);
    if (board === index) pen[wasHere ? "lineTo" : "moveTo"](col + side / 2, row + side / 2);
    wasHere = board === index;
  }
  pen.stroke();

  const isLettered = (/** @type {number} */ at) => cell >= LEGIBLE_PIXELS && !".#".includes(symbols[at]);
  if (now.board === index) {
    // In a cell with a letter it stands in the corner, so that both can be read.
    const aside = isLettered(now.row * cols + now.col) ? 0.3 : 0;
    pen.save();
    pen.font = `${aside ? 0.36 : Math.max(0.45, 14 / cell)}px sans-serif`;
    pen.fillStyle = pen.strokeStyle;
    pen.fillText(MOVERS[animation.symbols[position]], now.col + side / 2 + aside, now.row + 0.5 - aside);
    pen.restore();
  }
  // Letters come last, each with a rim of its cell's colour against the trail.
  pen.fillStyle = style.getPropertyValue("--ink");
  pen.lineWidth = 0.12;
  for (let at = 0; at < rows * cols; at++) {
    if (!isLettered(at)) continue;
    const [x, y] = [(at % cols) + side / 2, Math.floor(at / cols) + 0.5];
    pen.strokeStyle = fillOf(at);
    pen.strokeText(symbols[at], x, y);
    pen.fillText(symbols[at], x, y);
  }
}

/** @param {Element} element */
function animate(element) {
  /** @type {Animation} */
  const animation = JSON.parse(element.getAttribute("data-animation") ?? "");
  const slider = element.querySelector("input");
  const caption = element.querySelector("output");
  if (!slider || !caption) return;
  const update = () => {
    const position = slider.valueAsNumber;
    element.querySelectorAll("canvas").forEach((canvas, index) => draw(canvas, animation, index, position));
    const { board, row, col, time } = stepAt(animation, position);
    const origin = animation.boards[board]?.origin;
    const place = origin === undefined ? "" : `: the ${animation.mover} is at (${row + origin},${col + origin})`;
    caption.value = `Time ${time}${place}`;
  };
  slider.addEventListener("input", update);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  update();
}

document.querySelectorAll(".animation").forEach(animate);
