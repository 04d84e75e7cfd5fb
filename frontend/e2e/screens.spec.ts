import { screens } from "../src/app/screens";
import { expect, test } from "./app";

const paths = screens.flatMap(([path, , , tabs = []]) => [path, ...tabs.slice(1).map(([to]) => to)]);
const nameOf = (path: string) => path.slice(1).replace("/", "-") || "overview";

test("the palette reaches screens and criteria, and lists the shortcuts", async ({ app, page }) => {
  await app.openDemo();
  await app.go("Data");
  await page.getByLabel("Search").focus();
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("option", { name: "Align “grounded”" })).toBeAttached();
  await app.look("palette");
  await page.keyboard.type("align help");
  await expect(page.getByRole("option")).toHaveText(["Align “helpfulness”"]);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Criterion").locator(":checked")).toHaveText("helpfulness");

  await page.getByRole("button", { name: "Commands" }).click();
  await page.keyboard.type("batches");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/label\/batches/);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Clear the answer");
  await app.look("shortcuts");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every empty screen says something, in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.getByRole("button", { name: "New benchmark" }).click();
    await page.keyboard.type("empty\n");
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
    for (const path of paths) {
      await page.evaluate((to) => location.assign(`#${to}`), path);
      await page.reload();
      await expect(page.getByRole("main").getByRole("heading", { level: 2 }).first(), path).toBeVisible();
      await app.look(`empty-${nameOf(path)}-${colorScheme}`);
    }
  });
}

test("every screen shows that it is loading, and why it has failed", async ({ app, page }) => {
  await app.openDemo();
  app.command("Support bot demo", "align", "grounded", "--no-model");
  let fail = () => {};
  let failing: Promise<void>;
  let asked = 0;
  await page.route(/\/api\/(?!state|catalog|benchmarks|models)/, async (route) => {
    asked++;
    await failing;
    await route.fulfill({ status: 503, json: { detail: "The disk has failed." } });
  });
  for (const path of paths) {
    asked = 0;
    failing = new Promise((resolve) => {
      fail = resolve;
    });
    await page.evaluate((to) => location.assign(`#${to}`), path);
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await app.picture(`loading-${nameOf(path)}`);
    fail();
    if (asked > 0) await expect.soft(page.getByText("The disk has failed.").first(), path).toBeVisible();
    await app.look(`failing-${nameOf(path)}`);
  }
});
