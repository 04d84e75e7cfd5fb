import { type App, expect, test } from "./app";

async function openDemo(app: App) {
  await app.openDemo();
  await app.go("Criteria");
  await app.page.getByRole("link", { name: "Add a code evaluator" }).click();
  await expect(app.page.getByRole("heading", { name: "Write a function" })).toBeVisible();
}

async function write(app: App, code: string) {
  await app.page.getByRole("textbox", { name: "Code" }).click();
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.insertText(code);
}

test("a faulty evaluator is written, read, mended and put in use", async ({ app, page }) => {
  test.slow();
  await openDemo(app);
  await app.look("code-start");
  await page.getByRole("button", { name: /^Python/ }).click();
  await page.getByLabel("Name").fill("uses the article");
  await page.getByLabel("Answers").selectOption("grounded");
  const code = (key: string) =>
    [
      "def evaluate(output, inputs):",
      '    print("words:", len(output.split()))',
      `    source = set(inputs["${key}"].lower().split())`,
      "    numbers = [word for word in output.lower().split() if word[0].isdigit()]",
      "    if not numbers:",
      '        return None, "It gives no number."',
      '    return all(number in source for number in numbers), f"Numbers: {numbers}"',
    ].join("\n");
  await write(app, "def evaluate(output, inputs)\n    return True");
  await page.getByRole("button", { name: "Put in use" }).click();
  await expect(page.getByRole("alert")).toContainText("not put in use. Line 1: SyntaxError", { timeout: 90_000 });

  await write(app, code("articel"));
  await page.getByRole("button", { name: /^Run all/ }).click();
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText("Line 3: KeyError: 'articel'", { timeout: 30_000 });
  await expect(result).toContainText(/words: \d+/);
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("source");
  await expect(page.getByLabel("Variables")).toContainText('"help_article"');
  await app.look("code-error");

  await test.step("the draft outlives a reload", async () => {
    await app.go("Data");
    await page.waitForResponse(/api\/state/);
    await page.goBack();
    await page.reload();
    await expect(page.getByRole("textbox", { name: "Code" })).toContainText("articel");
  });

  await test.step("an input's name is completed", async () => {
    await write(app, "inputs");
    await page.keyboard.type('["he');
    await expect(page.getByRole("option", { name: "help_article" })).toBeVisible();
    await page.keyboard.press("Escape");
  });

  await write(app, code("help_article"));
  await page.getByRole("button", { name: /^Run all/ }).click();
  const tally = page.getByRole("region", { name: "Test panel" }).getByRole("status");
  await expect(tally).toHaveText(/^\d+ yes · \d+ no · \d+ abstained$/, { timeout: 30_000 });
  await page.emulateMedia({ colorScheme: "dark" });
  await app.look("code-mended");
  await page.emulateMedia({ colorScheme: "light" });

  await page.getByRole("button", { name: "Put in use" }).click();
  const results = page.getByRole("region", { name: "Results" });
  await expect(results).toContainText("Coverage", { timeout: 30_000 });
  await expect(results).toContainText("Accuracy");
  await results.getByRole("radio", { name: /^Abstained/ }).click();
  await expect(results).toContainText("It gives no number.");
  await app.look("code-in-use");
  const [measured] = app.command("Support bot demo", "agreement", "grounded", "--evaluator", "uses the article");
  expect(measured.errors).toBe(0);
  await expect(results).toContainText(measured.kappa.toFixed(2).replace("-", "−"));
});

test("a ready-made check needs no code, and a float gets a fitted threshold", async ({ app, page }) => {
  await openDemo(app);
  await page.getByRole("button", { name: /^Regular expression/ }).click();
  await page.getByLabel("Pattern").fill("(sorry");
  await page.getByRole("button", { name: "Run this item" }).click();
  await expect(page.getByRole("region", { name: "Result" }).getByRole("alert")).toHaveText(/^SyntaxError/);
  await page.getByLabel("Pattern").fill("sorry|apolog");
  await page.getByLabel("Ignore letter case").check();
  await page.getByRole("button", { name: /^Run all/ }).click();
  await expect(page.getByRole("region", { name: "Test panel" }).getByRole("status")).toHaveText(/yes · \d+ no$/);
  await app.look("code-check");
  await page.getByRole("button", { name: "Edit as code" }).click();
  await page.getByRole("menuitem", { name: "JavaScript" }).click();
  await expect(page.getByRole("textbox", { name: "Code" })).toContainText('const PATTERN = "sorry|apolog";');

  await page.getByRole("button", { name: "Templates" }).click();
  await page.getByRole("menuitem", { name: "String similarity" }).click();
  await expect(page.getByText("never on live traffic")).toBeVisible();
  await write(app, "function evaluate({ output, inputs }) { return similarity(output, inputs.help_article) }");
  await expect(page.getByText("never on live traffic")).toBeHidden();
  await page.getByLabel("Name").fill("likeness");
  await page.getByLabel("Answers").selectOption("grounded");
  await page.getByLabel("Threshold for Yes").fill("0.9");
  await app.look("code-float");
  await page.getByRole("button", { name: "Put in use" }).click();
  await expect(page.getByText("Yes at 0.9 or more.")).toBeVisible();
  await page.getByRole("button", { name: "Fit to the labels" }).click();
  await expect(page.getByRole("button", { name: "Version 2" })).toBeVisible();
  await expect(page.getByText(/^Yes at 0\.[1-5]\d* or/)).toBeVisible();
  await expect(page.getByRole("region", { name: "Results" })).toContainText("test split");
  await app.look("code-fitted");
});

test("a measure stands alone, with a chart that leads to its items", async ({ app, page }) => {
  await openDemo(app);
  await page.getByRole("button", { name: /^Word count/ }).click();
  await page.getByRole("button", { name: "Put in use" }).click();
  const bar = page.getByRole("button", { name: /^From \d+ to under \d+: \d\d items/ }).first();
  const items = (await bar.getAttribute("aria-label"))?.split(": ")[1] ?? "";
  await bar.click();
  await expect(page.getByRole("region", { name: "Results" }).getByRole("status")).toHaveText(items);
  await app.look("code-measure");

  await app.go("Overview");
  await expect(page.getByRole("region", { name: "Next step" })).not.toContainText("word count");
  await bar.scrollIntoViewIfNeeded();
  await app.look("code-overview");
  await bar.click();
  await expect(page.getByRole("status").filter({ hasText: items.split(" ")[0] })).toBeVisible();
  await app.look("code-data");
  await app.go("Label");
  await expect(page.getByRole("main")).not.toContainText("word count");
});
