import { expect, test } from "./app";

const demo = "Support bot demo";

test.beforeEach(async ({ app }) => {
  await app.page.getByRole("button", { name: "Try the demo" }).click();
  await expect(app.page.getByText("model-labelled: no person gave them")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every screen is accessible in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    for (const criterion of ["grounded", "helpfulness", "problems"]) {
      app.command(demo, "evaluators", "add", "judge", "--criterion", criterion, "--model", "scripted");
    }
    await page.getByRole("button", { name: "Run all" }).click();
    await app.look(`run-all-${colorScheme}`);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.getByText("168 scored")).toHaveCount(3);
    await app.look(`overview-${colorScheme}`);
    for (const [screen, sign] of [
      ["Criteria", "Edit"],
      ["Label", "Output"],
      ["Settings", "Installed models"],
      ["Data", "c001-v1"],
    ]) {
      await app.go(screen);
      await expect(page.getByText(sign).first()).toBeVisible();
      await app.look(`${screen.toLowerCase()}-${colorScheme}`);
    }
    await page.getByText("c004-v1").click();
    await expect(page.getByText("Your label").first()).toBeVisible();
    await app.look(`item-${colorScheme}`);
    await page.keyboard.press("Escape");
    await app.go("Align");
    for (const criterion of ["grounded", "helpfulness", "problems"]) {
      await page.getByLabel("Criterion").selectOption(criterion);
      await expect(page.locator(".verdict").first()).toContainText("Ground truth");
      await app.look(`align-${criterion}-${colorScheme}`);
    }
  });
}

test("the table searches, filters and sorts", async ({ app, page }) => {
  await app.go("Data");
  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByLabel("Field").selectOption("prompt_version");
  await page.getByLabel("Value").fill("V2");
  await app.look("filter");
  await page.getByRole("button", { name: "Add filter" }).click();
  await expect(page.getByText("84 of 168 items")).toBeVisible();
  await page.getByRole("button", { name: "Id", exact: true }).click();
  await page.getByRole("button", { name: "Id Ascending" }).click();
  await expect(page.locator(".item-row").first()).toContainText("c084-v2");
  await page.getByLabel("Search").fill("C01");
  await expect(page.getByText("10 of 168 items")).toBeVisible();
  await page.getByLabel("Search").fill("no such words");
  await page.getByRole("button", { name: "Show all items" }).click();
  await expect(page.getByText("168 items", { exact: true })).toBeVisible();
});

test("criteria are edited, ordered and archived, but no label's answer can be taken away", async ({ app, page }) => {
  await app.go("Criteria");
  const problems = page.getByRole("region", { name: "problems" });
  await problems.getByRole("button", { name: "Edit" }).click();
  await app.look("criterion-edit");
  await page.getByRole("button", { name: "Remove tag 1" }).click();
  await page.getByLabel("Yes: the meaning is the same").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert")).toContainText("wrong fact");
  await page.getByRole("button", { name: "Cancel" }).click();
  await problems.getByRole("button", { name: "Move up" }).click();
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toHaveText([
    "grounded",
    "problems",
    "helpfulness",
    "improvement",
  ]);
  await problems.getByRole("button", { name: "Archive" }).click();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(problems).toContainText("150 labelled");
});

test("the editor completes and checks variables, keeps a draft, and makes versions", async ({ app, page }) => {
  await app.go("Align");
  await page.getByRole("button", { name: "Add and run" }).click();
  await expect(page.getByText("168 items done")).toBeVisible();
  const editor = page.getByRole("textbox", { name: "Instructions" });
  await editor.fill("Answer: {{output}} {{inputs.nothing}}");
  await expect(page.getByRole("alert")).toContainText("No item has inputs.nothing");
  await editor.fill("Answer: {{output}}\nAsked: ");
  await editor.pressSequentially("{{inputs.qu");
  await expect(page.getByRole("option", { name: "inputs.question" })).toBeVisible();
  await app.look("editor");
  await page.getByRole("option", { name: "inputs.question" }).click();

  await app.go("Data");
  await expect
    .poll(() => app.command(demo, "evaluators")[0].draft?.instructions)
    .toBe("Answer: {{output}}\nAsked: {{inputs.question}}");
  await app.go("Align");
  await page.getByRole("radio", { name: "Preview" }).click();
  await expect(page.locator(".prompt-preview")).toContainText(/Answer: .+Asked: \w+/s);
  await app.look("preview");
  await page.getByRole("button", { name: "Save and run" }).click();
  await expect(page.getByText("on the test split").first()).toBeVisible();
  await page.getByRole("radio", { name: "Rubric" }).click();
  await app.look("tuned");
  await page.getByRole("button", { name: "Version 2" }).click();
  await page.getByRole("button", { name: "Use version 1" }).click();
  await page.keyboard.press("Escape");
  await expect(page.getByText("n = 150")).toBeVisible();
});

test.describe("with a slow model", () => {
  test.use({ modelDelay: "150ms" });
  test("a run shows its progress, and can be stopped", async ({ app, page }) => {
    await app.go("Align");
    await page.getByRole("button", { name: "Add and run" }).click();
    await expect(page.getByRole("navigation")).toContainText(/\d+ of 168 · \d+ \w+ left/);
    await page.getByRole("button", { name: "Stop the run" }).click();
    await expect(page.getByRole("navigation").getByRole("progressbar")).toHaveCount(0);
    const [{ scored, failed }] = app.command(demo, "agreement");
    expect([scored > 0, scored < 168, failed]).toEqual([true, true, 0]);
  });
});

test("a model is pulled, and without Ollama the app says what to do", async ({ app, page }) => {
  await app.go("Settings");
  await page.getByRole("button", { name: "Download gemma4:12b" }).click();
  await expect(page.getByRole("button", { name: "Download gemma4:12b" })).toHaveCount(0);
  await expect(page.getByText("gemma4:12b")).toBeVisible();
  await app.stopOllama();
  await app.go("Align");
  await expect(page.locator(".notice")).toContainText("Ollama");
  await expect(page.getByRole("button", { name: "Add and run" })).toHaveCount(0);
  await app.look("no-ollama");
});
