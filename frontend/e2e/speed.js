// Times the screens of a served benchmark, for scripts/benchmark/speed.py. It prints each timing's milliseconds as JSON.
import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";

const [address, sought] = process.argv.slice(2);
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const taken = {};
const note = (name, ...ms) => {
  taken[`Browser: ${name}`] = [...(taken[`Browser: ${name}`] ?? []), ...ms];
};

// In the page, since each of Playwright's own steps takes tens of milliseconds.
await page.addInitScript(() => {
  const frame = () => new Promise(requestAnimationFrame);
  for (const kind of ["keydown", "click", "input"])
    addEventListener(kind, (event) => (window.acted = event.timeStamp), true);
  window.until = async (selector, other) => {
    while ([undefined, other].includes(document.querySelector(selector)?.textContent)) await frame();
    await frame();
    return performance.now() - (window.acted ?? 0);
  };
});

/** Times an action until an element is drawn, with other text than it had. */
async function time(name, selector, act) {
  const before = await page.evaluate((at) => document.querySelector(at)?.textContent, selector);
  const waited = page.evaluate(([at, other]) => window.until(at, other), [selector, before]);
  await act();
  note(name, await waited);
}

const go = (name) => () => page.getByRole("navigation").getByRole("link", { name }).click();
const rest = () => page.waitForTimeout(700);

for (let round = 0; round < 3; round++) {
  await page.goto(address);
  note("load to the overview", await page.evaluate(() => window.until(".standing")));
  await rest();
  await time("open the table", ".item-row .row", go("Data"));
  const frames = await page.evaluate(async () => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < 120; last += gaps.at(-1)) {
      document.querySelector(".item-table").scrollBy(0, 60);
      gaps.push((await new Promise(requestAnimationFrame)) - last);
    }
    return gaps;
  });
  note("a frame while scrolling", ...frames);
  await time("search, with its pause for typing", ".count", () => page.locator("#search").fill(sought));
  await time("open Align", ".confusion", go("Align"));
  await rest();
  await time("open Label", ".item-answers", go("Label"));
  for (let item = 0; item < 5; item++) {
    for (const key of "yyy4") await page.keyboard.press(key, { delay: 50 });
    await time("a label key to the next item", ".panes.grow > .scroll", () => page.keyboard.press("4"));
  }
  await time("back to the overview", ".standing", go("Overview"));
}
await browser.close();
console.log(JSON.stringify(taken));
