import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "./app";

const demo = "Support bot demo";

// The scripted judge says yes to every item, but less surely to most of those that are not grounded.
const leanings = readFileSync(resolve(import.meta.dirname, "../../backend/demo/items.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line, i) => {
    const { output, labels = [] } = JSON.parse(line);
    const grounded = labels.find(({ criterion }) => criterion === "grounded")?.value !== false;
    return {
      when: [output, "Is everything in the answer"],
      yes: (grounded !== (i % 23 === 0) ? 0.97 : 0.7) + (i % 7) / 350,
    };
  });

test.use({ leanings: JSON.stringify(leanings) });

test.beforeEach(async ({ app, page }) => {
  await page.getByRole("button", { name: "Try the demo" }).click();
  await app.go("Align");
});

async function addJudge(page) {
  await page.getByRole("button", { name: "Add and run" }).click();
  await expect(page.getByText("168 items done")).toBeVisible();
  await page.getByRole("button", { name: "Close toast" }).click();
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`one button takes a poor judge to an accepted, better one in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await addJudge(page);
    const results = page.getByRole("region", { name: "Results" });
    await expect(results).toContainText("Not yet good enough");
    await expect(results.locator("[data-kappa]")).toHaveText("0.00");

    await page.getByRole("button", { name: "Align for me" }).click();
    await app.look(`align-setup-${colorScheme}`);
    await page.getByRole("button", { name: "Start" }).click();
    await expect(page.getByRole("region", { name: "After" })).toContainText("Trusted", { timeout: 60_000 });
    await expect(page.getByRole("dialog")).toContainText("better, by more than noise");
    await expect(page.getByRole("region", { name: "Steps" })).toContainText("Calibration");
    await expect(page.getByRole("region", { name: "What it leans on" })).toContainText("the judge's verdict");
    await app.look(`align-report-${colorScheme}`);
    expect(app.command(demo, "agreement", "--evaluator", "judge")[0].version).toBe(1);

    // The proposal waits for its answer.
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Review it" }).click();
    await page.getByRole("button", { name: "Accept" }).click();
    await expect(results).toContainText("Trusted");
    await expect(results).toContainText("Baseline, with no model");
    const [{ version, split, kappa }] = app.command(demo, "agreement", "--evaluator", "judge");
    expect([version, split, kappa > 0.7]).toEqual([2, "test", true]);
    await page.getByRole("radio", { name: "Fit" }).click();
    await app.look(`align-accepted-${colorScheme}`);

    await page.getByRole("button", { name: "Version 2" }).click();
    await page.getByLabel("Name of version 1").fill("First try");
    await page.getByLabel("Name of version 1").press("Enter");
    await expect(page.locator(".versions svg").first()).toBeVisible();
    await expect(page.getByRole("button", { name: /^fixed \d+ items/ })).toBeVisible();
    await app.look(`versions-${colorScheme}`);
    expect(app.command(demo, "evaluators", "versions", "judge").versions[0].version.name).toBe("First try");
    await page.keyboard.press("Escape");
    await app.go("Overview");
    await expect(page.getByRole("region", { name: "grounded" })).toContainText("Trusted");
    await app.look(`overview-trusted-${colorScheme}`);
  });
}

test("a disagreement teaches with one key each", async ({ app, page }) => {
  await addJudge(page);
  const listed = page.getByRole("region", { name: "Results" }).getByRole("status");
  const before = Number.parseInt(await listed.innerText(), 10);
  await page.locator(".verdict-open").first().click();
  await expect(page.getByRole("button", { name: "Add as example" })).toBeEnabled();
  await page.keyboard.press("e");
  await page.keyboard.press("n");
  await page.getByRole("textbox", { name: "Note for the judge" }).fill("A dropped condition is not grounded.");
  await app.look("teach");
  await page.keyboard.press("Enter");
  await page.keyboard.press("j");
  await expect(page.getByRole("button", { name: "Add as example" })).toBeEnabled();
  await page.keyboard.press("r");
  await expect(page.getByText("Not given blind")).toBeVisible();
  await page.keyboard.press("s");
  await page.getByLabel("Annotators").fill("ben");
  await page.getByRole("button", { name: "Make the batch" }).click();
  await expect(page.getByText("is waiting under Label")).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByText("Not given blind")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Second opinion" })).toBeEnabled();
  await page.keyboard.press("s");
  await expect.poll(() => app.command(demo, "batches")[0].items).toBe(2);
  await page.keyboard.press("Escape");
  await expect(listed).toHaveText(new RegExp(`^(${before}|${before - 1}) items`));

  await page.getByRole("radio", { name: "Patterns" }).click();
  await page.getByRole("button", { name: "Find patterns" }).click();
  await page.getByRole("button", { name: "Add as a note" }).first().click();
  await page.getByRole("radio", { name: "Teaching" }).click();
  await page.getByRole("button", { name: "Add a check" }).click();
  await page.getByRole("textbox", { name: "check 1" }).fill("Are all figures in the article?");
  await app.look("teaching");
  await page.getByRole("button", { name: "Save and refit" }).click();
  await expect(page.getByRole("button", { name: "Version 2" })).toBeVisible();
  const [{ in_use, draft }] = app.command(demo, "evaluators");
  expect(in_use.judge.notes[0].text).toBe("A dropped condition is not grounded.");
  expect([in_use.judge.notes.length, in_use.judge.examples.length, in_use.judge.checks.length, draft]).toEqual([
    2,
    1,
    1,
    undefined,
  ]);
  expect(in_use.fit.labels).toBeGreaterThan(90);
});

test("without Ollama, an evaluator is trained from the labels alone", async ({ app, page }) => {
  await app.stopOllama();
  await page.getByLabel("Criterion").selectOption("helpfulness");
  await page.getByRole("button", { name: "Train an evaluator from your labels alone" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("region", { name: "Results" })).toContainText("on the test split");
  await expect(page.getByRole("region", { name: "What it leans on" })).toBeVisible();
  await app.look("baseline");

  await page.getByRole("button", { name: "Edit weights" }).click();
  await page.getByLabel("Base", { exact: true }).fill("4.5");
  await app.look("weights");
  await page.getByRole("button", { name: "Save as a version" }).click();
  await expect(page.getByRole("button", { name: "Version 2" })).toBeVisible();
  expect(app.command(demo, "evaluators")[0].in_use.fit.heads[0].base).toBe(4.5);
});

test("models are compared, a criterion is split, and trust is given by hand", async ({ app, page }) => {
  app.command(demo, "models", "pull", "other:1b");
  await page.reload();
  await page.getByLabel("Model").selectOption({ index: 0 });
  await addJudge(page);
  const open = async (name: string) => {
    await page.getByRole("button", { name: "More", exact: true }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await open("Compare models");
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("dialog").getByRole("row")).toHaveCount(3);
  await app.look("models");
  await page.keyboard.press("Escape");

  await open("Split the criterion");
  await page.getByRole("button", { name: "Draft them for me" }).click();
  await page.getByLabel("Name 1").fill("figures");
  await app.look("split");
  await page.getByRole("button", { name: "Add these criteria" }).click();
  await expect(page.getByLabel("Criterion", { exact: true })).toContainText("figures");

  await open("Terms of trust");
  await page.getByLabel("was validated elsewhere").check();
  await page.getByLabel("Where, and how").fill("Checked on the pilot's 400 chats.");
  await app.look("trust");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("region", { name: "Results" })).toContainText(
    "Validated elsewhereChecked on the pilot's 400 chats.",
  );
});

test("Label next records which items were picked by score", async ({ app, page }) => {
  await addJudge(page);
  await page.getByRole("link", { name: "Label next" }).click();
  await expect(page.getByLabel("Mode")).toHaveValue(/teach/);
  for (let done = 1; done <= 4; done++) {
    await expect(page.getByText("Output").first()).toBeVisible();
    await page.keyboard.press("y");
    await expect(page.getByText(`${done} of 168 labelled`)).toBeVisible();
  }
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await app.look("label-next");
  const file = app.file("out.jsonl", "");
  app.command(demo, "export", file);
  const picks = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).labels ?? [])
    .filter(({ annotator }) => annotator === "tester")
    .map(({ pick }) => pick);
  expect(new Set(picks)).toEqual(new Set(["random", "score"]));
});
