import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "./app";

test.use({ actionTimeout: 20_000 });

const questions = [
  "Where is my parcel?",
  "Can I change my address?",
  "How do I get a refund?",
  "Is the blue one in stock?",
];

/** One session: an agent's trace, with a tool and a completion inside it. */
function session(n: number, minutesAgo: number, good: boolean) {
  const time = (ms: number) => new Date(Date.now() - minutesAgo * 60_000 + ms).toISOString();
  const inputs = { question: questions[n % 4] };
  const output = good
    ? "It left our depot today, and should be with you on Friday."
    : "Sorry, I cannot help with that.";
  const [id, within] = [`t${n}`, { session: `s${n}`, parent: `t${n}` }];
  const call =
    n % 37 === 0 ? { error: "The model timed out." } : { output, input_tokens: 300 + (n % 90), output_tokens: 24 };
  return [
    {
      ...within,
      id: `${id}a`,
      kind: "tool",
      name: "find_order",
      time: time(5),
      inputs: { order: n },
      output: { state: "sent" },
      latency_ms: 40 + (n % 30),
    },
    { ...within, id: `${id}b`, model: "helper-1", time: time(90), inputs, latency_ms: 600 + ((n * 37) % 500), ...call },
    {
      id,
      session: `s${n}`,
      target: { agent: "support" },
      time: time(0),
      inputs,
      output,
      latency_ms: 800 + ((n * 53) % 700),
      scores: { thumbs_up: good || n % 5 === 0 },
    },
  ];
}

test("a drop in quality shows in a graph, and an automation puts the failing sessions in a batch", async ({
  app,
  page,
}) => {
  const messages: string[] = [];
  const hook = createServer((request, reply) =>
    request.on("data", (body) => messages.push(String(body))).on("end", () => reply.end()),
  );
  await once(hook.listen(0, "127.0.0.1").unref(), "listening");

  app.command("shop", "import", app.file("start.jsonl", '{"inputs": {"question": "Hi"}, "output": "Hello"}'));
  app.command("shop", "criteria", "add", "helpful", "--type", "yes_no", "--question", "Does it help the customer?");
  app.command("shop", "criteria", "add", "tone", "--type", "scale", "--question", "How warm is it?");
  const code = app.file("check.js", 'function evaluate({ output }) { return !output.startsWith("Sorry"); }');
  app.command("shop", "evaluators", "add", "no refusal", "--criterion", "helpful", "--code", code);
  app.command("shop", "evaluators", "add", "judge", "--criterion", "tone", "--model", "scripted:latest");
  await app.open("shop");
  await app.go("Live");
  await app.look("live-empty");
  await page.getByRole("link", { name: "Make a key" }).click();
  await page.getByLabel("Name of a new key").fill("shop");
  await page.getByRole("button", { name: "Make a key" }).click();
  const key = await page.getByLabel("The key for").inputValue();
  const send = async (route: string, entries: object[]) => {
    const headers = { Authorization: `Bearer ${key}` };
    const reply = await page.request.post(`${new URL(page.url()).origin}/v1/${route}`, {
      headers,
      data: { [route]: entries },
    });
    expect(reply.status(), await reply.text()).toBe(200);
  };

  await app.go("Live");
  await page.getByRole("link", { name: "Sampling" }).click();
  await page
    .getByRole("row", { name: /no refusal/ })
    .getByRole("button", { name: "Filter" })
    .waitFor();
  // Hours of good traffic, with a quiet night among them.
  for (const hours of [22, 21, 20, 19, 18, 17, 16, 9, 8, 7, 6, 5, 4, 3, 2]) {
    await send(
      "records",
      Array.from({ length: 30 }, (_, i) => session(100 * hours + i, 60 * hours, (i + hours) % 17 > 0)).flat(),
    );
  }
  await page.getByLabel("Rate of judge").selectOption("25%");
  await page
    .getByRole("row", { name: /no refusal/ })
    .getByRole("button", { name: "Filter" })
    .click();
  await page.getByLabel("Field").selectOption("Step");
  await page.getByLabel("Test").selectOption("is a trace");
  await page.getByRole("button", { name: "Add filter" }).click();
  await expect(page.getByText("Up to date")).toHaveCount(2);
  await app.look("live-sampling");

  await page.getByRole("link", { name: "Automations" }).click();
  await app.look("live-automations-empty");
  await page.getByLabel("Name of a new webhook").fill("team");
  await page.getByLabel("Its address").fill(`http://127.0.0.1:${(hook.address() as AddressInfo).port}/hook`);
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByRole("button", { name: "New automation" }).click();
  const dialog = page.getByRole("dialog", { name: "New automation" });
  await dialog.getByLabel("Name", { exact: true }).fill("Refusals");
  await dialog.getByRole("button", { name: "Add a condition" }).click();
  await page.getByLabel("Field").selectOption("helpful: no refusal");
  await page.getByLabel("Test").selectOption("is No");
  await page.getByRole("button", { name: "Add filter" }).click();
  await dialog.getByRole("radio", { name: "Its whole session" }).click();
  await app.look("live-automation-batch");
  await dialog.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "New automation" }).click();
  await dialog.getByLabel("Name", { exact: true }).fill("Helpfulness");
  await dialog.getByLabel("What it does").selectOption("alert");
  await dialog.getByLabel("Figure").selectOption("the pass rate of helpful by no refusal");
  await dialog.getByLabel("Webhook").selectOption("team");
  await app.look("live-automation-alert");
  await dialog.getByRole("button", { name: "Save" }).click();

  await page.getByRole("link", { name: "Graphs" }).click();
  const chart = page.getByRole("region", { name: "helpful" }).locator(".graph-chart");
  const dots = chart.locator("[aria-label=dot] > *");
  await expect(dots).toHaveCount(15);
  await send("records", Array.from({ length: 40 }, (_, i) => session(i + 1, 0, i % 10 < 3)).flat());
  await expect(chart).toHaveAccessibleName(/no refusal: 30% \(\d+% to \d+%\), n = 40$/);
  const heights = await dots.evaluateAll((all) => all.map((dot) => dot.getBoundingClientRect().y));
  expect(heights).toHaveLength(16);
  expect(heights[15]).toBeGreaterThan(Math.max(...heights.slice(0, 15)) + 30);
  await expect(page.getByRole("alert")).toContainText("is below 80%: 30%");
  await expect.poll(() => messages.map((body) => JSON.parse(body).event)).toEqual(["alert"]);
  await dots.last().hover({ force: true });
  await app.look("live-graphs");

  await dots.last().click({ force: true });
  await expect(page.locator(".item-row")).toHaveCount(40);
  await app.look("live-sessions");
  await page.getByLabel("Search").fill("t37b");
  await expect(page.locator(".item-row")).toHaveCount(1);
  await send("scores", [{ session: "s37", scores: { resolved: false } }]);
  await page.locator(".item-row").click();
  const panel = page.getByRole("complementary", { name: "Evaluations" });
  await expect(panel.getByRole("region", { name: "thumbs_up" })).toContainText("Client score");
  await panel.getByRole("region", { name: "helpful" }).getByRole("button", { name: "No" }).click();
  await expect(panel.getByText("Not given blind")).toBeVisible();
  await app.look("live-session");
  await page.getByRole("button", { name: "Whole session" }).click();
  await expect(panel.getByRole("region", { name: "resolved" })).toContainText("No");
  await panel.getByRole("region", { name: "helpful" }).getByRole("button", { name: "Yes" }).click();
  await page.emulateMedia({ colorScheme: "dark" });
  await app.look("live-session-whole-dark");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Graphs" }).click();
  await expect(dots).toHaveCount(16);
  await app.look("live-graphs-dark");
  await page.emulateMedia({ colorScheme: "light" });

  await page.getByRole("link", { name: "Automations" }).click();
  await expect(page.getByRole("link", { name: "28 sessions" })).toBeVisible();
  await app.look("live-automations");
  await page.getByRole("link", { name: "28 sessions" }).click();
  await expect(page.getByText("Refusals")).toBeVisible();
  expect(app.command("shop", "batches")).toMatchObject([{ name: "Refusals", items: 28, pick: "score" }]);

  await app.go("Live");
  await page.getByRole("link", { name: "Sampling" }).click();
  await page.getByRole("button", { name: "Set a limit" }).click();
  await page.getByLabel("Records").fill("120");
  await expect(page.getByRole("button", { name: "Remove 1,350 items and save" })).toBeVisible();
  await app.look("live-retention");
  await page.getByRole("button", { name: "Remove 1,350 items and save" }).click();
  await expect(page.getByText("Live traffic has 120 records")).toBeVisible();
  await page.getByRole("button", { name: "Pause watching" }).click();
  await expect(page.getByText("Watching is off")).toBeVisible();
  await app.look("live-paused");
});
