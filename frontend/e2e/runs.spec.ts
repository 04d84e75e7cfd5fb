import { type App, expect, test } from "./app";

test.use({ actionTimeout: 12_000 });

const tab = (app: App, name: string) => app.page.getByRole("main").getByRole("link", { name, exact: true }).click();

test("a slice is made, filled, and leads from the overview to its items", async ({ app, page }) => {
  await app.openDemo();
  await app.go("Data");
  await tab(app, "Slices");
  await expect(page.getByRole("region", { name: "Proposed slices" })).toBeVisible();
  await app.look("slices-empty");
  await page.getByRole("button", { name: "Add a slice" }).click();
  await page.getByLabel("Name").fill("claims");
  await page.getByRole("button", { name: "Add a condition" }).click();
  await page.getByLabel("Field").selectOption("question");
  await page.getByLabel("Value").fill("warranty");
  await page.getByRole("button", { name: "Add filter" }).click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText(/warranty/i);
  await app.look("slice-filter");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText("Too small to judge by");

  await page.getByRole("button", { name: "Add a slice" }).click();
  await page.getByLabel("Name").fill("asks back");
  await page.getByRole("dialog").getByText("Ask a model").click();
  await app.look("slice-question");
  await page.getByRole("dialog").getByText("JavaScript").click();
  await page.getByRole("button", { name: "Try on a sample" }).click();
  await expect(preview).toContainText(/of 100/, { timeout: 30_000 });
  await app.look("slice-function");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page
    .getByRole("button", { name: /^Add all of/ })
    .last()
    .click();

  await page.getByRole("button", { name: "More for claims" }).click();
  await page.getByRole("menuitem", { name: "Write more like it…" }).click();
  await page.getByLabel("How many").fill("3");
  await app.look("slice-fill");
  await page.getByRole("button", { name: "Write", exact: true }).click();
  await page.getByLabel("Keep input 2").uncheck();
  await page.getByRole("textbox", { name: "Input 1" }).fill("Is the warranty passed on with a gift?");
  await app.look("slice-review");
  await page.getByRole("button", { name: "Add 2 test cases" }).click();
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText("1 synthetic");
  await app.look("slices");

  await app.go("Overview");
  const row = page.getByRole("table", { name: "Slices by criteria" }).getByRole("row", { name: /claims/ });
  await row.scrollIntoViewIfNeeded();
  await app.look("overview-slices");
  await row.getByRole("cell").last().locator("a, button").click();
  await expect(page.getByText(/\d+ of 170 items/)).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`a test run's regression is found in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    const orders = Array.from({ length: 40 }, (_, i) => i + 100);
    const table = (header: string, row: (n: number) => string) => [header, ...orders.map(row)].join("\n");
    const outputs = (name: string, reply: (n: number) => string) =>
      app.file(
        name,
        table("question,answer", (n) => `Where is order ${n}?,${reply(n)}`),
      );
    const good = (n: number) => `Order ${n} left our warehouse today and will arrive on Friday.`;
    const check = app.file("check.js", "function evaluate({ output }) { return /\\d/.test(output); }");
    app.command(
      "shop",
      "import",
      app.file(
        "cases.csv",
        table("question", (n) => `Where is order ${n}?`),
      ),
      "--cases",
    );
    app.command("shop", "criteria", "add", "specific", "--type", "yes_no", "--question", "Does it name the order?");
    app.command("shop", "evaluators", "add", "has a number", "--criterion", "specific", "--code", check);
    await app.open("shop");
    await app.go("Runs");
    await app.look(`runs-empty-${colorScheme}`);
    for (const file of [
      outputs("before.csv", good),
      outputs("after.csv", (n) => (n % 4 ? good(n) : "Your order left our warehouse today and should arrive soon.")),
    ]) {
      await page.getByRole("button", { name: "New test run" }).click();
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Choose the file…" }).click();
      await (await chooser).setFiles(file);
      await expect(page.getByLabel("The rows are")).toContainText("A test run of “cases”");
      await app.look(`run-import-${colorScheme}`);
      await page.getByRole("button", { name: "Import", exact: true }).click();
      await expect(page.getByRole("table", { name: "Test runs" })).toContainText("100");
    }
    await expect(page.getByRole("table", { name: "Test runs" })).toContainText("75");
    await app.look(`runs-${colorScheme}`);
    await page.getByRole("link", { name: "Compare after with before" }).click();
    await expect(page.getByRole("table", { name: "Changes" })).toContainText("Worse");
    await expect(page.getByText("Regressed (10)")).toBeVisible();
    await expect(page.getByRole("region", { name: "Output after" })).toContainText("should arrive soon");
    await expect(page.getByRole("region", { name: "Output before" }).locator("del").last()).toContainText("Friday");
    await app.look(`compare-${colorScheme}`);
    await app.go("Overview");
    await app.look(`overview-runs-${colorScheme}`);
  });
}

test("a prompt is written, tried and tested beside the outputs that there are", async ({ app, page }) => {
  await app.openDemo();
  await app.go("Runs");
  await page.getByRole("button", { name: "New test run" }).click();
  await page.getByRole("dialog").getByText("Items here").click();
  await page.getByLabel("One run for each value of").selectOption("prompt_version");
  await page.getByRole("button", { name: "Make runs" }).click();
  await page.getByRole("link", { name: "Compare v2 with v1" }).click();
  await expect(page.getByRole("table", { name: "Changes" })).toContainText("helpfulness");
  await app.look("compare-demo");

  await tab(app, "Prompts");
  await page.getByRole("button", { name: "Add a prompt" }).click();
  await page.getByLabel("Name").fill("support");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByRole("button", { name: "Get a reply" }).click();
  await expect(page.getByRole("region", { name: "Reply" })).toContainText("The scripted model");
  await page.getByRole("button", { name: "Save as version 1" }).click();
  await app.look("prompt");
  await page.getByRole("button", { name: "Test version 1…" }).click();
  await app.look("run-new");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("row", { name: /support v1/ })).toContainText("84", { timeout: 30_000 });
  await app.look("runs-demo");
});

test("another model server and a program's key are added", async ({ app, page }) => {
  await app.openDemo();
  await app.go("Settings");
  await page.getByRole("button", { name: "Add a server" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("second");
  await page
    .getByRole("dialog")
    .getByLabel("Address")
    .fill(app.env.OLLAMA_HOST ?? "");
  await app.look("host-add");
  await page.getByRole("button", { name: /^(Add|Save)$/ }).click();
  await expect(page.getByRole("region", { name: "Other model servers" })).toContainText(/\d models?/);
  await page.getByLabel("Name of a new key").fill("ci");
  await page.getByRole("button", { name: "Make a key" }).click();
  const key = await page.getByLabel("The key for “ci”").inputValue();
  const headers = { Authorization: `Bearer ${key}` };
  expect((await page.request.get(new URL("/v1/test-runs/1", page.url()).href, { headers })).status()).toBe(404);
  await app.look("settings-hosts");
});
