import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type App, expect, test } from "./app";

function setUp(app: App, items: object[]) {
  app.command("notes", "import", app.file("items.jsonl", items.map((item) => JSON.stringify(item)).join("\n")));
}

function labelsOf(app: App) {
  const path = join(app.home, "out.jsonl");
  app.command("notes", "export", path);
  const records = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return records.flatMap(({ labels = [] }) => labels).filter(({ annotator }) => annotator === "tester");
}

test("keys answer every type, go back and undo, and each answer is saved", async ({ app, page }) => {
  setUp(app, [{ inputs: { question: "Hello?" }, output: "Hello." }]);
  app.command("notes", "criteria", "add", "fine", "--type", "yes_no", "--question", "Fine?");
  app.command(
    "notes",
    "criteria",
    "add",
    "faults",
    "--type",
    "multi_select",
    "--question",
    "Faults?",
    "--option",
    "rude",
    "--option",
    "long",
  );
  app.command("notes", "criteria", "add", "stars", "--type", "scale", "--question", "How good?");
  app.command("notes", "criteria", "add", "advice", "--type", "text", "--question", "What would help?");
  await app.open("notes");
  await app.go("Label");
  await page.getByRole("button", { name: "3 of 4 criteria" }).click();
  await page.getByRole("menuitemcheckbox", { name: "advice" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("article").click();

  await page.keyboard.press("c");
  await page.getByLabel("Note").fill("y and n are only letters here");
  for (const key of ["Enter", "y", "1", "2", "1", "Enter", "4"]) await page.keyboard.press(key);
  await page.getByLabel("What would help?").fill("Say more");
  await page.keyboard.press("Enter");
  await expect(page.getByText("You have labelled them all")).toBeVisible();
  await expect(page.getByText("1 of 1 labelled")).toBeVisible();

  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("button", { name: "Yes" })).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: "Yes" }).click();
  await expect(page.getByText("0 of 1 labelled")).toBeVisible();
  await page.keyboard.press("u");
  await expect(page.getByText("1 of 1 labelled")).toBeVisible();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const labels = labelsOf(app);
  const history = (name) => labels.filter(({ criterion }) => criterion === name).map(({ value }) => value);
  expect(history("fine")).toEqual([null, true, null, true]);
  expect(history("faults")).toEqual([["rude"], ["long", "rude"], ["long"]]);
  expect([history("stars"), history("advice")]).toEqual([[4], ["Say more"]]);
  expect(labels.findLast(({ criterion }) => criterion === "fine").note).toBe("y and n are only letters here");
  expect(labels.every(({ blind, pick }) => blind && pick === "random")).toBe(true);
});

test("labelling is blind, and a correction beside a score is marked", async ({ app, page }) => {
  const labels = [{ criterion: "fine", annotator: "colleague", value: true, note: "their note" }];
  const scores = [{ criterion: "fine", evaluator: "oracle", value: false, rationale: "its reasons" }];
  setUp(app, [{ output: "An answer.", metadata: { system: "secret system" }, labels, scores }]);
  await app.open("notes");
  await app.go("Label");
  await expect(page.getByText("An answer.")).toBeVisible();
  await expect(page.getByText(/colleague|their note|The score is|its reasons|secret system/)).toHaveCount(0);

  await app.go("Data");
  await page.getByText("An answer.").click();
  await expect(page.getByText("its reasons")).toBeVisible();
  await page.getByRole("button", { name: "No", exact: true }).click();
  await expect(page.getByText("Not given blind")).toBeVisible();
  expect(labelsOf(app)).toMatchObject([{ value: false, blind: false }]);
});

test("an answer that cannot be saved is taken back, and says so", async ({ app, page }) => {
  setUp(app, [{ output: "One." }, { output: "Two." }]);
  app.command("notes", "criteria", "add", "fine", "--type", "yes_no", "--question", "Fine?");
  await app.open("notes");
  await app.go("Label");
  const first = await page.getByRole("article").textContent();
  await page.route("**/api/labels/save", (route) => route.abort());
  await page.keyboard.press("y");
  await expect(page.getByText("That answer was not saved")).toBeVisible();
  await expect(page.getByRole("article")).toHaveText(first);
  await expect(page.getByRole("button", { name: "Yes" })).toHaveAttribute("aria-pressed", "false");
  await expect(page.getByText("0 of 2 labelled")).toBeVisible();
});

test("markup in an item stays text, and loads nothing", async ({ app, page }) => {
  const output =
    "<script>document.title='x'</script>\n\n**bold** <b>tag</b> ![cat](http://images.invalid/cat.png) [go](javascript:alert(1))";
  setUp(app, [{ inputs: { q: '{"a": 1}' }, output }]);
  app.command("notes", "criteria", "add", "fine", "--type", "yes_no", "--question", "Fine?");
  await app.open("notes");
  await app.go("Label");
  const item = page.getByRole("article");
  await expect(item).toContainText("<script>document.title='x'</script>");
  await expect(item).toContainText("<b>tag</b>");
  await expect(item.locator("strong")).toHaveText("bold");
  await expect(item.locator("script, img, a, b")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(item).toContainText("**bold**");
});
