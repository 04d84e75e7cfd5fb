import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app";

const sums = Array.from(
  { length: 40 },
  (_, i) => `What is ${i} plus 7?;It is ${i + 7 + (i % 3 === 0 ? 1 : 0)}.;shift ${i % 2}`,
);

test("a spreadsheet becomes a workbook with a measured judge", async ({ app, page }) => {
  await app.look("welcome");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Start from a file" }).click();
  await (await chooser).setFiles(app.file("sums.csv", ["Question;Answer;Rota", ...sums].join("\r\n")));
  await expect(page.getByLabel("What Answer holds")).toHaveValue("output");
  await page.getByLabel("What Rota holds").selectOption("Metadata");
  await expect(page.getByText("40 items, 0 labels")).toBeVisible();
  await app.look("import");
  await page.getByRole("button", { name: "Import", exact: true }).click();

  await page.getByRole("link", { name: "Add a criterion" }).click();
  await page.getByLabel("Name").fill("correct");
  await page.getByLabel("Question").fill("Is the sum right?");
  await page.getByLabel("Meaning of No").fill("The number is wrong.");
  await app.look("criterion-new");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByRole("region", { name: "correct" })).toContainText("The number is wrong.");

  await app.go("Label");
  for (let done = 0; done < 30; done++) {
    await expect(page.getByText(`${done} of 40 labelled`)).toBeVisible();
    const [a, b, sum] = (await page.getByRole("article").innerText()).match(/\d+/g).map(Number);
    await page.keyboard.press(a + b === sum ? "y" : "n");
  }
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await app.go("Overview");
  await expect(page.getByText("30 labelled")).toBeVisible();
  await page.getByRole("region", { name: "Next step" }).getByRole("link", { name: "Add a judge" }).click();
  await expect(page.getByLabel("Model")).toHaveValue("scripted:latest");
  await app.look("add-judge");
  await page.getByRole("button", { name: "Add and run" }).click();
  await expect(page.getByText("40 items done, 0 errors.")).toBeVisible();

  const [result] = app.command("sums", "agreement");
  expect(result.n).toBe(30);
  await expect(page.locator("[data-kappa]")).toHaveAttribute("data-kappa", String(result.kappa));
  const missed = result.tables[0].counts[1][0];
  await page.getByRole("button", { name: `ground truth Yes, judge No: ${missed} item` }).click();
  await page.getByRole("button", { name: "Explain this verdict" }).first().click();
  await expect(page.getByText("The scripted model read the item")).toHaveCount(1);
  await page.getByRole("button", { name: /held out/ }).click();
  await page.getByRole("button", { name: "Show it anyway" }).click();
  await expect(page.getByRole("region", { name: "Results" }).getByRole("status")).toHaveText(`${missed} items`);

  await app.go("Export");
  await app.look("export");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("sums.xlsx");
  expect(readFileSync(await (await download).path()).includes("xl/workbook.xml")).toBe(true);
});

for (const [folder, n, kappa] of [
  ["nq301", "1,487", 0.695052],
  ["topicalchat", "357", 0.596474],
] as const) {
  test(`${folder} gives its published kappa`, async ({ app, page }) => {
    const data = process.env.ASSIZE_TEST_DATA;
    test.skip(!data, "ASSIZE_TEST_DATA does not name the folder of labelled data");
    await page
      .locator("input[type=file]")
      .setInputFiles(["items.jsonl", "criteria.json"].map((name) => join(data, folder, name)));
    await expect(page.getByText(`${n} scores.`)).toBeVisible();
    await app.look(`import-${folder}`);
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await expect(page.getByText(`n = ${n}`)).toBeVisible();
    expect(Number(await page.locator("[data-kappa]").getAttribute("data-kappa"))).toBeCloseTo(kappa, 6);
    await app.look(`overview-${folder}`);
    await app.go("Align");
    await expect(page.locator(".verdict").first()).toContainText("Ground truth");
    await app.look(`align-${folder}`);
    await page.getByRole("link", { name: `n = ${n}` }).click();
    await expect(page.getByText(`${n} of`)).toBeVisible();
  });
}
