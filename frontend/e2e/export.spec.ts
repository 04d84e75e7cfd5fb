import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { type App, expect, test } from "./app";

const rows = [...Array(12).keys()].map(
  (n) => `q${n},What is ${n} + ${n}?,=${2 * n},${n < 6 ? "small" : "large"},${n % 3 ? "yes" : "no"},yes`,
);

async function openSums(app: App) {
  const file = app.file("sums.csv", ["id,question,answer,metadata.size,ana,ben", ...rows].join("\n"));
  app.command("sums", "import", file, "--label", "ana=correct:Anastasia", "--label", "ben=polite:Benedict");
  const code = app.file("short.js", "const evaluate = ({ output }) => output.length < 3");
  app.command("sums", "evaluators", "add", "short", "--criterion", "correct", "--code", code);
  app.command("sums", "slices", "add", "Small", "--metadata", "size=small");
  app.command("sums", "slices", "add", "Large", "--metadata", "size=large");
  app.command("sums", "run");
  await app.open("sums");
  await app.go("Export");
}

async function download(page: Page, path: string) {
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  await (await downloading).saveAs(path);
  return readFileSync(path, "utf8");
}

test("an export holds what was chosen, and no annotator's name", async ({ app, page }) => {
  await openSums(app);
  await page.getByRole("group", { name: "Slices" }).getByLabel("Small").check();
  await expect(page.getByText("6 items")).toBeVisible();
  await page.getByRole("group", { name: "Criteria" }).getByLabel("correct").check();
  await page.getByLabel("Hide their names").check();
  await app.look("export-chosen");
  await page.getByRole("radio", { name: "JSON Lines" }).check();

  const text = await download(page, join(app.home, "out.jsonl"));
  expect(text.trim().split("\n")).toHaveLength(6);
  expect(text).toContain("Annotator 1");
  expect(text).not.toMatch(/Anastasia|polite/);
  await page.getByRole("group", { name: "Slices" }).getByLabel("Large").check();
  await expect(page.getByText("12 items")).toBeVisible();
});

test("a portable benchmark starts a new one, and adds nothing to its own", async ({ app, page }) => {
  await openSums(app);
  await page.getByRole("radio", { name: "Portable benchmark" }).check();
  await page.getByLabel("Include items").uncheck();
  await app.look("export-portable");
  expect(JSON.parse(await download(page, join(app.home, "bare.json"))).items).toBeUndefined();
  await page.getByLabel("Include items").check();
  const whole = join(app.home, "copy.json");
  const text = await download(page, whole);

  await page.locator("input[type=file]").setInputFiles(whole);
  await expect(page.getByRole("dialog")).toContainText("2 criteria, 1 evaluator, 1 version, 2 slices and 12 items");
  await app.look("import-portable");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("This benchmark has all of it already")).toBeVisible();

  await page
    .locator("input[type=file]")
    .setInputFiles(app.file("later.json", text.replace('"version": 1', '"version": 2')));
  await expect(page.getByRole("dialog")).toContainText("Update Assize");
});

test("a portable benchmark opens where there is none yet", async ({ app, page }) => {
  app.command("source", "demo");
  app.command("source", "export", join(app.home, "support.json"));
  await page.locator("input[type=file]").setInputFiles(join(app.home, "support.json"));
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText(/Added 4 criteria, 168 items and \d+ labels/)).toBeVisible();
  expect(app.command("support", "datasets")).toEqual(app.command("source", "datasets"));
});

test("a review that was sorted and saved by LibreOffice comes back as labels", async ({ app, page }) => {
  app.needOffice();
  await openSums(app);
  await download(page, join(app.home, "review.xlsx"));

  // The reviewer types in Disagreements, and turns its rows over.
  app.office("--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76,,,,,,,,,-1", "review.xlsx");
  const [title, note, header, ...lines] = readFileSync(join(app.home, "review-Disagreements.csv"), "utf8")
    .trim()
    .split("\n");
  const typed = ["yes,It is right.", ",Worth a look.", "perhaps,"];
  const filled = lines.map((line, i) => line.replace(",,,,review-", `,${typed[i] ?? ","},,review-`));
  writeFileSync(join(app.home, "back.csv"), [title, note, header, ...filled.toReversed()].join("\n"));
  app.office("--infilter=CSV:44,34,76", "--convert-to", "xlsx", "back.csv");

  await page.locator("input[type=file]").setInputFiles(join(app.home, "back.xlsx"));
  await expect(page.getByRole("dialog")).toContainText("It has 1 new correction, and 1 comment without one.");
  await expect(page.getByRole("dialog").getByRole("row")).toContainText("perhaps");
  await expect(page.getByRole("button", { name: "Import the good cells" })).toBeDisabled();
  await page.getByLabel("The reviewer's name").fill("Maria");
  await app.look("import-review");
  await page.getByRole("button", { name: "Import the good cells" }).click();
  await expect(page.getByText("Added 2 labels")).toBeVisible();

  await page.locator("input[type=file]").setInputFiles(join(app.home, "back.xlsx"));
  await page.getByLabel("The reviewer's name").fill("maria");
  await expect(page.getByRole("dialog")).toContainText("It has 0 new corrections. 2 had been imported before.");
});
