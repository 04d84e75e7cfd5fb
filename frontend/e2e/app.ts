import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

const assize = resolve(import.meta.dirname, "../../build/bin/assize");
const scriptedOllama = resolve(import.meta.dirname, "../../build/tools/scripted-ollama");

async function start(command, args, env): Promise<[ChildProcess, string]> {
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(child.stdout), "line");
  return [child, address];
}

async function stop(child: ChildProcess) {
  if (child.exitCode === null && child.signalCode === null && child.kill()) await once(child, "exit");
}

/** The real binary, serving a new user, beside a scripted Ollama. */
export class App {
  constructor(
    readonly page: Page,
    readonly home: string,
    readonly env: NodeJS.ProcessEnv,
    readonly ollama: ChildProcess,
  ) {}

  stopOllama = () => stop(this.ollama);

  file(name: string, content: string) {
    writeFileSync(join(this.home, name), content);
    return join(this.home, name);
  }

  /** Runs a command on a benchmark in the user's folder, and gives its result. */
  command(benchmark: string, ...args: string[]) {
    const file = join(this.home, "benchmarks", `${benchmark}.assize`);
    return JSON.parse(
      execFileSync(assize, ["-f", file, "--json", ...args], { env: this.env, stdio: "pipe" }).toString(),
    );
  }

  /** Runs LibreOffice in the user's folder. */
  office(...args: string[]) {
    execFileSync("soffice", [`-env:UserInstallation=file://${this.home}/office`, "--headless", ...args], {
      cwd: this.home,
    });
  }

  /** Skips the test where there is no LibreOffice, but not in CI. */
  needOffice() {
    try {
      this.office("--version");
    } catch (error) {
      test.skip(!process.env.CI, "LibreOffice is not installed");
      throw error;
    }
  }

  async open(benchmark: string) {
    await this.page.reload();
    await this.page.getByRole("button", { name: benchmark }).click();
    await expect(this.page.getByRole("heading", { name: "Overview" })).toBeVisible();
  }

  async openDemo() {
    await this.page.getByRole("button", { name: /demo/i }).click();
    await expect(this.page.getByRole("heading", { name: "Overview" })).toBeVisible();
  }

  async go(screen: string) {
    await this.page.getByRole("navigation").getByRole("link", { name: screen }).click();
    await expect(this.page.getByRole("heading", { name: screen, level: 1 })).toBeVisible();
  }

  /** Keeps a picture of the screen where ASSIZE_SCREENSHOTS names a folder. */
  async picture(name: string, page = this.page) {
    if (process.env.ASSIZE_SCREENSHOTS)
      await page.screenshot({ path: join(process.env.ASSIZE_SCREENSHOTS, `${name}.png`) });
  }

  /** Checks that the screen is accessible, once it has loaded. */
  async look(name: string, page = this.page) {
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
    await this.picture(name, page);
    // A toast fades in and out, so its contrast depends on the moment.
    const { violations } = await new AxeBuilder({ page }).exclude("[data-sonner-toaster]").analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes.map(({ html }) => html).join(", ")}`))
      .toEqual([]);
  }
}

export const test = base.extend<{ app: App; modelDelay: string; leanings: string }>({
  /** JSON that says how the scripted models answer. */
  leanings: ["[]", { option: true }],
  modelDelay: ["0s", { option: true }],
  app: async ({ page, modelDelay, leanings }, use, info) => {
    const home = info.outputPath("home");
    mkdirSync(join(home, "benchmarks"), { recursive: true });
    writeFileSync(join(home, "settings.json"), JSON.stringify({ annotator: "tester" }));
    writeFileSync(join(home, "leanings.json"), leanings);
    const script = ["--delay", modelDelay, "--leanings", join(home, "leanings.json")];
    const [ollama, host] = await start(scriptedOllama, script, process.env);
    const env = { ...process.env, ASSIZE_HOME: home, ASSIZE_FILE: "", OLLAMA_HOST: host };
    const [server, address] = await start(assize, ["serve", "--no-open"], env);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => !request.url().includes(new URL(address).host) && faults.push(request.url()));
    await page.goto(address);
    await use(new App(page, home, env, ollama));
    await Promise.all([stop(server), stop(ollama)]);
    expect(faults).toEqual([]);
  },
});

export { expect };
