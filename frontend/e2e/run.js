// Runs the browser tests in the system's Chromium, or else in one that Playwright fetches.
import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";

const playwright = (args) => spawnSync("npx", ["playwright", ...args], { stdio: "inherit" }).status ?? 1;
const installed = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout?.trim())
  .find(Boolean);

if (installed) process.env.ASSIZE_TEST_BROWSER ||= installed;
if (!process.env.ASSIZE_TEST_BROWSER) playwright(["install", "--only-shell", "chromium"]);

try {
  await (await chromium.launch({ executablePath: process.env.ASSIZE_TEST_BROWSER })).close();
} catch (error) {
  console.log(`SKIP browser tests: no Chromium could be started (${error.message.split("\n")[0]}).`);
  process.exit(process.env.CI ? 1 : 0);
}
process.exit(playwright(["test", ...process.argv.slice(2)]));
