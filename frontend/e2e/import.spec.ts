import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app";

test.use({ actionTimeout: 20_000 });

test("each file as it was published imports with its counts", async ({ app, page }) => {
  const data = process.env.ASSIZE_TEST_DATA;
  test.skip(!data, "ASSIZE_TEST_DATA does not name the folder of labelled data");
  for (const [file, counts] of [
    ["NQ301_human.tsv", "1,490 items, 3,196 labels"],
    ["begin_dev_wow.tsv", "430 items, 430 labels"],
    ["gpt2_processed_wow.csv", "200 items, 400 labels"],
    ["tc_usr_data.json", "360 items, 6,480 labels"],
  ]) {
    await page.locator("input[type=file]").setInputFiles(join(data, "as-published", file));
    if (file.startsWith("begin")) {
      await page.getByLabel("What Fully attributable means").selectOption("Yes");
      await app.look("import-words");
      await page.getByLabel("What Not fully attributable means").selectOption("No");
    }
    // Its column of that name holds tags, and the last file has made that a yes/no criterion.
    if (file.startsWith("gpt2")) await page.getByLabel("Criterion of begin_label").fill("kinds");
    await expect(page.getByText(`${counts}, 0 scores.`)).toBeVisible();
    await app.look(`import-${file}`);
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await expect(page.getByText(`Added ${counts}`)).toBeVisible();
  }
  expect(app.command("NQ301_human", "export", join(app.home, "all.jsonl")).items).toBe(2480);
});

test("a file from Windows with bad rows is imported without them, and taken back", async ({ app, page }) => {
  await app.openDemo();
  const rows = Array.from(
    { length: 12 },
    (_, i) => `Caf\u00e9 ${i}?;Oui.;${i === 3 ? "oui;non" : i === 7 ? "?" : "yes"}`,
  );
  const path = join(app.home, "menu.csv");
  writeFileSync(path, ["Question;Answer;Correct", ...rows].join("\r\n"), "latin1");
  await page.locator("input[type=file]").setInputFiles(path);
  await expect(page.getByRole("alert")).toContainText("is Windows-1252.");
  await app.look("import-encoding");
  await page.getByLabel("The text was saved as").selectOption("windows-1252");
  await expect(page.getByText("Café 0?")).toBeVisible();
  await expect(page.getByRole("region", { name: "Rows with a problem" }).getByRole("listitem")).toHaveCount(2);
  await app.look("import-faults");
  await page.getByLabel("Leave out the 2 rows").check();
  await expect(page.getByText("10 items, 10 labels")).toBeVisible();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("Left out 2 rows.")).toBeVisible();

  await app.go("Data");
  await page.getByRole("link", { name: "Imports" }).click();
  await page
    .getByRole("row", { name: /menu.csv/ })
    .getByRole("button", { name: "Undo" })
    .click();
  await app.look("import-undo");
  await page.getByRole("button", { name: "Take it back" }).click();
  await expect(page.getByRole("row", { name: /menu.csv/ })).toHaveCount(0);
  await page.getByRole("link", { name: "Items" }).click();
  await expect(page.getByText("168 items", { exact: true })).toBeVisible();
});

test("an output that could be the reference is asked about, and a table of questions is test cases", async ({
  app,
  page,
}) => {
  await page.locator("input[type=file]").setInputFiles(app.file("golden.csv", "inputs.question,output\nWhy?,So.\n"));
  await expect(page.getByRole("alert")).toContainText("could be the output to judge, or the reference");
  await app.look("import-undecided");
  await page.getByLabel("What output holds").selectOption("Reference output");
  await expect(page.getByText("1 test case, 0 labels")).toBeVisible();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("Added 1 item")).toBeVisible();

  await page.locator("input[type=file]").setInputFiles(app.file("asks.csv", "question,topic\nHow?,a\nWhen?,b\n"));
  await page.getByLabel("The rows are test cases").check();
  await expect(page.getByText("2 test cases, 0 labels")).toBeVisible();
});
