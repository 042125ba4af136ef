// Prints Markdown tables one row at a time, as each row can take seconds to measure.

/**
 * @param {string} title
 * @param {string[]} columns
 */
export function printHeader(title, columns) {
  console.log(`\n### ${title}\n`);
  printRow(columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}

/** @param {(string | number)[]} cells */
export function printRow(cells) {
  const texts = cells.map((cell) => (typeof cell === "number" ? cell.toLocaleString("en") : cell));
  console.log(`| ${texts.join(" | ")} |`);
}

/**
 * Formats `value` with three significant digits.
 * @param {number} value
 */
export function formatNumber(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/**
 * Formats `ratio`, or returns a dash if it is not finite because a measurement is missing.
 * @param {number} ratio
 */
export function formatRatio(ratio) {
  return Number.isFinite(ratio) ? `${ratio.toFixed(ratio < 3 ? 2 : 1)}×` : "–";
}

/**
 * Formats the range and the geometric mean of the finite `ratios`.
 * @param {number[]} ratios
 */
export function formatRatioSummary(ratios) {
  const finite = ratios.filter(Number.isFinite);
  const mean = Math.exp(finite.reduce((sum, ratio) => sum + Math.log(ratio), 0) / finite.length);
  return `${formatRatio(Math.min(...finite))} to ${formatRatio(Math.max(...finite))}, geometric mean ${formatRatio(mean)}`;
}
