import { expect, test } from "./app";

// Its pictures are those of docs/tutorial.md.
test("the tutorial works with no model", async ({ app, page }) => {
  await app.stopOllama();
  await app.look("tutorial-welcome");
  await app.openDemo();
  await page.getByRole("region", { name: "helpfulness" }).getByRole("link", { name: "Label", exact: true }).click();
  await expect(page.getByText("0 of 168 labelled")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await app.look("tutorial-label");
  await page.keyboard.press("4");
  await expect(page.getByText("1 of 168 labelled")).toBeVisible();
  await page.keyboard.press("u");
  await expect(page.getByText("0 of 168 labelled")).toBeVisible();

  await app.go("Align");
  await page.getByLabel("Criterion").selectOption("helpfulness");
  await page.getByRole("button", { name: "Train an evaluator from your labels alone" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByRole("dialog").locator("[data-kappa]").first()).toBeVisible();
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Close toast" }).click();
  await expect(page.locator(".verdict").first()).toContainText("Ground truth");
  await expect(page.locator("[data-sonner-toast]")).toHaveCount(0);
  await app.look("tutorial-align");

  await app.go("Overview");
  await expect(page.getByRole("region", { name: "helpfulness" })).toContainText("baseline");
  await app.look("tutorial-overview");
  await app.go("Export");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("Support bot demo.xlsx");
});
