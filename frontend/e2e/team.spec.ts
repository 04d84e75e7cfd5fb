import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./app";

// The judge says yes to items 1 to 5, and no to 6 to 10.
const items = Array.from({ length: 10 }, (_, i) =>
  JSON.stringify({
    inputs: { question: `What is in box ${i + 1}?` },
    output: `Box ${i + 1} holds “tea”,\nand a spoon.`,
    scores: [{ criterion: "correct", evaluator: "judge", value: i < 5 }],
  }),
);

test.beforeEach(async ({ app, page }) => {
  app.command("boxes", "criteria", "add", "correct", "--type", "yes_no", "--question", "Is the answer correct?");
  app.command("boxes", "import", app.file("boxes.jsonl", items.join("\n")));
  await app.open("boxes");
  await app.go("Label");
  await page.getByRole("link", { name: "Batches" }).click();
});

const boxOn = async (page: Page) => Number((await page.getByText(/What is in box/).innerText()).match(/\d+/)[0]);

test("two annotators finish a batch by link, and an admin settles the tie and commits", async ({
  app,
  page,
  browser,
}) => {
  await app.look("batches-empty");
  await page.getByRole("button", { name: "Collect ground truth" }).click();
  await page.getByLabel("Name of the batch").fill("January");
  await page.getByLabel("Annotators").fill("ana, ben");
  await page.getByLabel("Overlap").fill("40");
  await expect(page.getByText("10 items, up to 7 each")).toBeVisible();
  await app.look("collect");
  await page.getByRole("button", { name: "Make the batch" }).click();

  await page.getByRole("button", { name: "Share by link" }).click();
  await page.getByLabel("Address").fill("127.0.0.1:0");
  await page.getByRole("switch").click();
  const guests: Page[] = [];
  for (const name of ["ana", "ben"]) {
    await page.getByRole("button", { name: `Make a link for ${name}` }).click();
    const guest = await (await browser.newContext({ viewport: page.viewportSize() })).newPage();
    await guest.goto(await page.getByRole("textbox", { name: `Link for ${name}` }).inputValue());
    guests.push(guest);
  }
  await app.look("share");
  await app.look("guest-home", guests[0]);

  // The truth is yes for 1 to 4 and 6. Ben gets wrong the first item that Ana has too.
  const isCorrect = (box: number) => box <= 4 || box === 6;
  const anas = new Set<number>();
  let tied: number;
  for (const guest of guests) {
    await guest.getByRole("button", { name: "Start" }).click();
    for (let done = 0; done < 7; done++) {
      if (done === 3) {
        await expect(guest.getByText("Saved", { exact: true })).toBeVisible();
        await guest.reload();
        await guest.getByRole("button", { name: "Continue" }).click();
      }
      await expect(guest.getByText(`${done} of 7 labelled`)).toBeVisible();
      const box = await boxOn(guest);
      const slips = guest === guests[1] && tied === undefined && anas.has(box);
      if (guest === guests[0]) anas.add(box);
      if (slips) {
        tied = box;
        await guest.keyboard.press("c");
        await guest.getByLabel("Note").fill("The spoon is not in the list.");
        await app.look("guest-label", guest);
        await guest.keyboard.press("Enter");
      }
      await guest.keyboard.press(isCorrect(box) !== slips ? "y" : "n");
    }
    await expect(guest.getByText("You have labelled them all")).toBeVisible();
    await expect(guest.getByText("Saved", { exact: true })).toBeVisible();
  }

  await page.getByRole("button", { name: "Revoke the link of ben" }).click();
  await expect(page.getByText("Has a link")).toHaveCount(1);
  await guests[1].reload();
  await expect(guests[1].getByRole("alert")).toContainText("This link does not work");
  await page.keyboard.press("Escape");
  await expect(page.getByText("7 of 7")).toHaveCount(2);
  await app.look("batches");
  expect(app.command("boxes", "agreement")[0].n).toBe(0);

  await page.getByRole("link", { name: "Review and commit" }).click();
  await expect(page.getByText("1 conflict · 1 open tie")).toBeVisible();
  await expect(page.getByRole("region", { name: "Answers" })).toContainText("The spoon is not in the list.");
  expect(await boxOn(page)).toBe(tied);
  await app.look("settle");
  await page.keyboard.press(isCorrect(tied) ? "y" : "n");
  await expect(page.getByText("0 open ties · 1 decided")).toBeVisible();
  await page.getByRole("button", { name: "Commit…" }).click();
  await app.look("commit");
  await page.getByRole("button", { name: "Commit", exact: true }).click();
  await expect(page.getByText("Committed", { exact: true })).toBeVisible();

  await page.getByRole("link", { name: "Annotators" }).click();
  await expect(page.getByRole("region", { name: "Each pair" })).toContainText(/(ana and ben|ben and ana).*n = 4/);
  await app.look("annotators");
  // The table is [[4, 1], [1, 4]]: kappa is (0.8 - 0.5) / (1 - 0.5).
  await app.go("Overview");
  await expect(page.locator("[data-kappa]")).toHaveText("0.60");

  await app.go("Label");
  await page.getByRole("link", { name: "Batches" }).click();
  await page.getByRole("button", { name: "Undo the commit" }).click();
  await expect(page.getByRole("link", { name: "Review and commit" })).toBeVisible();
  expect(app.command("boxes", "agreement")[0].n).toBe(0);
  await Promise.all(guests.map((guest) => guest.context().close()));
});

test("a part goes out as a workbook, and comes back through LibreOffice", async ({ app, page }) => {
  app.needOffice();
  app.command("boxes", "batches", "add", "sheets", "--criterion", "correct", "--annotator", "ana");
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Workbook for ana" }).click();
  await (await downloading).saveAs(join(app.home, "ana.xlsx"));

  // Ana sorts it the other way, adds a column and answers half, and LibreOffice saves it in both forms.
  app.office("--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "ana.xlsx");
  const [title, header, ...rows] = readFileSync(join(app.home, "ana.csv"), "utf8")
    .trim()
    .split(/\n(?=Input|What is in)/);
  const answers = ["YES ", "y", "0", "No", "perhaps"];
  const typed = rows.toReversed().map((row, i) => `${row.replace('spoon.",', `spoon.",${answers[i] ?? ""}`)},mine`);
  writeFileSync(join(app.home, "back.csv"), [title, `${header},My column`, ...typed].join("\n"));
  app.office("--infilter=CSV:44,34,76", "--convert-to", "xlsx", "back.csv");

  await page.locator("input[type=file]").setInputFiles(join(app.home, "back.xlsx"));
  await expect(page.getByRole("dialog")).toContainText("It has 4 new answers");
  await expect(page.getByRole("dialog").getByRole("row")).toContainText(/C7.*perhaps/);
  await app.look("returned");
  await page.getByRole("button", { name: "Import the good cells" }).click();
  await expect(page.getByText("4 of 10")).toBeVisible();
  await page.locator("input[type=file]").setInputFiles(join(app.home, "back.csv"));
  await expect(page.getByRole("dialog")).toContainText("It has 0 new answers, and 4 that the batch has already.");
});

test("at this computer an annotator skips, flags and writes a golden response", async ({ app, page }) => {
  app.command(
    "boxes",
    "batches",
    "add",
    "here",
    "--criterion",
    "correct",
    "--annotator",
    "ana",
    "--golden",
    "--sample",
    "3",
  );
  await page.getByRole("link", { name: "Label here as ana" }).click();
  const skipped = await boxOn(page);
  await page.keyboard.press("s");
  await expect(page.getByText(`What is in box ${skipped}?`)).toHaveCount(0);
  await page.keyboard.press("f");
  await expect(page.getByText("1 of 3 labelled")).toBeVisible();
  const flagged = await boxOn(page);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText(`What is in box ${flagged}?`)).toHaveCount(0);
  await boxOn(page);
  await page.keyboard.press("n");
  await page.getByLabel("What would the best response have been?").fill("Only tea.");
  await app.look("golden");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Return to 1 skipped item" }).click();
  await expect(page.getByText(`What is in box ${skipped}?`)).toBeVisible();
  await page.getByRole("link", { name: "All batches" }).click();
  await expect(page.getByText("2 of 3 · 1 skipped · 1 unclear")).toBeVisible();
  expect(app.command("boxes", "batches", "commit", "here")).toEqual({ labels: 1, references: 1, unsettled: 0 });
});

test("scores are reviewed in a mode of their own, whose labels are not blind", async ({ app, page }) => {
  await page.getByRole("link", { name: "Your labels" }).click();
  await page.getByLabel("Mode").selectOption("Review the scores of “judge”");
  await expect(page.getByRole("region", { name: "Score under review" })).toBeVisible();
  await app.look("review");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^1 of \d+ labelled/)).toBeVisible();
  await page.keyboard.press((await boxOn(page)) <= 5 ? "n" : "y");
  await expect.poll(() => app.command("boxes", "agreement")[0].all_labels.n).toBe(2);
  const [{ n, all_labels }] = app.command("boxes", "agreement");
  expect([n, all_labels.match]).toEqual([0, 0.5]);

  await app.go("Criteria");
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Question").fill("Is the answer kind?");
  await page.getByLabel("No: set them aside").check();
  await app.look("meaning");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => app.command("boxes", "agreement")[0].all_labels.n).toBe(0);
});
