// The first answers as bars. Each panel has a linear scale of its own.

import { NAMES, OURS, figure } from "./report.js";

const [PANEL_WIDTH, PANEL_HEIGHT, LABEL, BAR, ROW] = [440, 174, 135, 230, 22];

/** @param {import("./run.js").Row[]} rows */
export function chart(rows) {
  const sizes = [...new Set(rows.map(({ size }) => size))];
  const panel = (/** @type {number} */ size, /** @type {boolean} */ isSlow) => {
    const shown = rows.filter((row) => row.size === size && row.isSlow === isSlow);
    const longest = Math.max(...shown.map(({ first }) => first));
    const bars = shown.map(({ name, first }, at) => {
      const [y, width] = [ROW * (at + 1), Math.max(1, Math.round((first / longest) * BAR))];
      return `<text y="${y}">${NAMES[name]}</text><text x="${LABEL + width + 6}" y="${y}">${figure(first / 1000)} s</text>
<rect x="${LABEL}" y="${y - 12}" width="${width}" height="15" fill="${OURS.includes(name) ? "#b4432f" : "#9aa3ad"}"/>`;
    });
    const title = `<text font-weight="bold">${figure(size)} products, ${isSlow ? "slow phone" : "unthrottled"}</text>`;
    return `<g transform="translate(${16 + Number(isSlow) * PANEL_WIDTH} ${62 + sizes.indexOf(size) * PANEL_HEIGHT})">${title}\n${bars.join("\n")}</g>`;
  };
  const [width, height] = [2 * PANEL_WIDTH + 16, 40 + sizes.length * PANEL_HEIGHT];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%" height="100%" fill="#fff"/><text x="16" y="28" font-size="17" font-weight="bold">From navigation to five results, with a cold cache</text>
${sizes.flatMap((size) => [panel(size, false), panel(size, true)]).join("\n")}
</svg>\n`;
}
