import type { LinkProps } from "@tanstack/react-router";

export type TabList = readonly (readonly [to: LinkProps["to"] & string, name: string])[];

/** The parts of each screen that has several. The first is the screen itself. */
export const tabs = {
  data: [
    ["/data", "Items"],
    ["/data/slices", "Slices"],
    ["/data/imports", "Imports"],
  ],
  label: [
    ["/label", "Your labels"],
    ["/label/batches", "Batches"],
    ["/label/annotators", "Annotators"],
  ],
  runs: [
    ["/runs", "Test runs"],
    ["/runs/compare", "Compare"],
    ["/runs/prompts", "Prompts"],
  ],
  live: [
    ["/live", "Graphs"],
    ["/live/sessions", "Sessions"],
    ["/live/sampling", "Sampling"],
    ["/live/automations", "Automations"],
  ],
} as const;
