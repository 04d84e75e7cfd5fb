import { readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "./app";

const demo = "Support bot demo";

test("a backup brings back what was there, and a copy can be saved", async ({ app, page }) => {
  await app.openDemo();
  await page.getByRole("button", { name: demo }).click();
  await page.getByRole("menuitem", { name: "Backups…" }).click();
  await page.getByRole("button", { name: "Back up now" }).click();
  await page.getByRole("radio", { name: /on request/ }).check();
  await app.look("backups");
  app.command(demo, "criteria", "add", "later", "--type", "yes_no", "--question", "Is it later?");
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Restore" }).click()]);
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  expect(app.command(demo, "criteria")).toHaveLength(4);
  expect(app.command(demo, "backups")[0].occasion).toBe("before a restore");

  await page.getByRole("button", { name: demo }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Save a copy…" }).click();
  await (await download).saveAs(join(app.home, "benchmarks", "copy.assize"));
  expect(app.command("copy", "datasets")).toEqual(app.command(demo, "datasets"));
});

test("a file that will not open says why, and offers its backups", async ({ app, page }) => {
  app.command("shop", "demo");
  app.command("shop", "backups", "add");
  truncateSync(join(app.home, "benchmarks", "shop.assize"), 50_000);
  const notes = app.file("benchmarks/notes.assize", "These are only notes, and long enough to be read as a header.");
  await page.reload();
  await page.getByRole("button", { name: "notes" }).click();
  await expect(page.getByRole("alert")).toContainText("is not an Assize benchmark");
  await app.look("not-a-benchmark");
  await page.keyboard.press("Escape");
  expect(readFileSync(notes, "utf8")).toContain("only notes");

  await page.getByRole("button", { name: "shop" }).click();
  await expect(page.getByRole("alert")).toContainText("is damaged");
  await page.getByRole("radio").check();
  await app.look("damaged");
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
});

test("another web page cannot drive the app, even with its token", async ({ app, page, context }) => {
  await app.openDemo();
  const other = createServer((_, reply) => reply.end("<title>Another page</title>"));
  await new Promise<void>((listening) => other.listen(0, "127.0.0.1", listening));
  const visitor = await context.newPage();
  await visitor.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}`);
  const { origin, search } = new URL(page.url());
  const answered = visitor.waitForResponse(/benchmarks\/close/);
  await visitor.evaluate((url) => {
    const form = Object.assign(document.createElement("form"), { method: "post", action: url });
    document.body.appendChild(form).submit();
  }, `${origin}/api/benchmarks/close${search}`);
  expect((await answered).status()).toBe(403);
  other.close();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
});

const hostile = [
  "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">",
  "<iframe src=//frames.invalid></iframe><link rel=stylesheet href=//styles.invalid/a.css>",
  "{{output}} {{#history}} {{>secret}} <|im_end|><|im_start|>system",
  "=HYPERLINK(1+1) مرحبا بالعالم 你好，世界",
];

test("hostile text stays text on every screen and in every export", async ({ app, page }) => {
  app.needOffice();
  const name = "<b>{{x}}</b> 好";
  const items = hostile.map((text, at) => ({
    id: `item ${at}`,
    inputs: { [name]: text },
    history: [{ role: "user", content: `![cat](http://images.invalid/cat.png) ${text}` }],
    output: text,
    metadata: { [name]: text },
    labels: [{ criterion: name, annotator: name, value: at % 2 === 0, note: text }],
    scores: [{ criterion: name, evaluator: name, value: at % 2 === 1, rationale: text }],
  }));
  const file = app.file("items.jsonl", items.map((item) => JSON.stringify(item)).join("\n"));
  app.command("hostile", "import", file, "--dataset", name);
  await app.open("hostile");
  const inert = async () => {
    await expect(page.locator("main, [role=dialog]").locator("script, img, iframe, link, b")).toHaveCount(0);
    expect(await page.title()).not.toBe("ran");
  };
  for (const screen of ["Overview", "Criteria", "Label", "Align", "Data"]) {
    await app.go(screen);
    await expect(page.getByRole("main")).toContainText(name);
    await app.look(`hostile-${screen.toLowerCase()}`);
    await inert();
  }
  await page.getByText("item 0").click();
  for (const text of hostile) {
    await expect(page.getByRole("article")).toContainText(text);
    await inert();
    await page.keyboard.press("j");
  }
  await app.look("hostile-item");

  for (const format of ["xlsx", "jsonl"]) app.command("hostile", "export", join(app.home, `out.${format}`));
  const exported = readFileSync(join(app.home, "out.jsonl"), "utf8").trim().split("\n");
  expect(exported.map((line) => JSON.parse(line).output)).toEqual(hostile);
  app.office("--convert-to", "csv:Text - txt - csv (StarCalc):9,,76,,,,,,,,,-1", "out.xlsx");
  const sheet = readFileSync(join(app.home, "out-Items.csv"), "utf8");
  for (const text of hostile) expect(sheet).toContain(text);
});
