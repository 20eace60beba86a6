import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { addressOf, open, scratch, strata } from "./harness.js";

for (const [chart, out] of [["hard-text.json", "page.html"], ["release.json", "bare.svg"]]) {
  test(`the text of ${chart} fits its shapes in ${out}`, async (t) => {
    strata("flowchart", join(import.meta.dirname, "../../flowchart/testdata", chart), "--out", join(scratch, out));
    const page = await open(t, addressOf(join(scratch, out)));
    const lines = await page.evaluate(() => [...document.querySelectorAll(".node text")].map((line) => {
      const shape = /** @type {SVGGeometryElement} */ (line.parentElement?.firstElementChild);
      const { x, y, width, height } = /** @type {SVGTextElement} */ (line).getBBox();
      const corners = [x, x + width].flatMap((left) => [y + 2, y + height - 2].map((top) => new DOMPoint(left, top)));
      return { text: line.textContent, fits: corners.every((corner) => shape.isPointInFill(corner)) };
    }));
    assert.ok(lines.length >= 9);
    assert.deepEqual(lines.filter(({ fits }) => !fits), []);
  });
}
