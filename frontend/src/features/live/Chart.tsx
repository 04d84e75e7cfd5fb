import * as Plot from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import { useCatalog } from "../../api/state";
import type { Graph, Series } from "../../api/types";
import { rangeText } from "../../components/Source";
import { useChart } from "../../components/useChart";
import { count, decimal, latency, measure, percent, whole } from "../../ui/format";
import { periodText } from "./view";

export const unitFormats: Record<Graph["unit"], (n: number) => string> = {
  count: whole,
  share: percent,
  level: decimal,
  number: measure,
  ms: latency,
};

const looks = [
  { color: "var(--accent)", symbol: "circle", sign: "●" },
  { color: "var(--series-2)", symbol: "square", sign: "■" },
  { color: "var(--soft)", symbol: "triangle", sign: "▲" },
  { color: "var(--series-3)", symbol: "diamond", sign: "◆" },
] as const;

/** A kind of step looks the same in every graph. */
export function lookOf({ step }: Series, at: number): (typeof looks)[number] {
  return looks[(step ? ["completion", "trace", "tool"].indexOf(step) : at) % looks.length] ?? looks[0];
}

type Spot = Series["points"][number] & { name: string; from: Date; to: Date; middle: Date; period: [string, string] };

function spotsOf({ name, points }: Series, edges: string[]): Spot[] {
  return points.map((point, i) => {
    const period: Spot["period"] = [edges[i] ?? "", edges[i + 1] ?? ""];
    const [from, to] = [new Date(period[0]), new Date(period[1])];
    return { ...point, name, from, to, period, middle: new Date((from.getTime() + to.getTime()) / 2) };
  });
}

function describe(spot: Spot, unit: Graph["unit"]): string {
  const show = unitFormats[unit];
  const range = rangeText(spot, show);
  const parts = [
    `${spot.name}: ${spot.value === null ? "no figure" : show(spot.value)}${range && ` (${range})`}`,
    unit !== "count" && `n = ${whole(spot.n)}`,
    spot.errors > 0 && count(spot.errors, "error"),
    spot.tail !== undefined && `95% within ${show(spot.tail)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function lineMarks(spots: Spot[], { color, symbol }: (typeof looks)[number]): Plot.Markish[] {
  const versioned = spots.filter(({ version_id }) => version_id);
  const changes = versioned.filter((spot, i) => i > 0 && spot.version_id !== versioned[i - 1]?.version_id);
  return [
    Plot.rectY(spots, { x1: "from", x2: "to", y1: "low", y2: "high", fill: color, fillOpacity: 0.13 }),
    // A point without a value breaks the line.
    Plot.line(spots, { x: "middle", y: "value", stroke: color, strokeWidth: 1.5 }),
    Plot.dot(spots, { x: "middle", y: "value", symbol, fill: color, r: 2 }),
    Plot.ruleX(changes, { x: "from", stroke: color, strokeDasharray: "2 3" }),
    Plot.text(changes, {
      x: "from",
      text: () => "new version",
      frameAnchor: "bottom",
      textAnchor: "end",
      dx: -3,
      dy: -3,
    }),
  ];
}

interface ChartProps {
  graph: Graph;
  edges: string[];
  onOpen: (period: [string, string]) => void;
}

export function Chart({ graph, edges, onOpen }: ChartProps): ReactNode {
  const { automations } = useCatalog();
  const height = graph.criterion_id ? 190 : 150;
  const [options, told] = useMemo((): [Plot.PlotOptions, string] => {
    const { unit } = graph;
    const lines = graph.series.map((series, at) => ({ spots: spotsOf(series, edges), look: lookOf(series, at) }));
    const times = (lines[0]?.spots ?? []).flatMap((spot, i) => {
      const there = lines.flatMap(({ spots }) => spots[i] ?? []).filter(({ n, errors }) => n + errors > 0);
      const text = [periodText(...spot.period), ...there.map((one) => describe(one, unit))].join("\n");
      return there.length > 0 ? { ...spot, text } : [];
    });
    const watches = (id: number): boolean =>
      id ? graph.series.some((series) => series.evaluator_id === id) : !graph.criterion_id && unit === "share";
    const alerts = automations.flatMap(({ line, paused }) =>
      line && !paused && watches(line.evaluator_id) ? line : [],
    );
    const bars = lines.flatMap(({ spots, look }) => spots.filter(({ n }) => n).map((spot) => ({ ...spot, ...look })));
    const fine = (n: number): string => `${measure(100 * n)}%`;
    const marks = [
      unit === "count"
        ? Plot.rectY(bars, { x1: "from", x2: "to", y: "value", fill: "color", fillOpacity: 0.75, insetRight: 1 })
        : lines.map(({ spots, look }) => lineMarks(spots, look)),
      Plot.ruleY(alerts, { y: "value", stroke: "var(--bad)", strokeDasharray: "4 3" }),
      Plot.ruleX(times, Plot.pointerX({ x: "middle", strokeOpacity: 0.4 })),
      Plot.tip(
        times,
        Plot.pointerX({
          x: "middle",
          title: "text",
          frameAnchor: "middle",
          lineHeight: 1.3,
          lineWidth: 40,
          fill: "var(--raised)",
        }),
      ),
    ];
    const days = (Date.parse(edges.at(-1) ?? "") - Date.parse(edges[0] ?? "")) / 86_400_000;
    const ticks = new Intl.DateTimeFormat(
      "en-GB",
      days > 2 ? { day: "numeric", month: "short" } : { timeStyle: "short" },
    );
    return [
      {
        height,
        marginLeft: 50,
        marginRight: 12,
        marginBottom: 20,
        x: {
          type: "time",
          domain: [edges[0], edges.at(-1)].map((edge) => new Date(edge ?? "")),
          ticks: 4,
          tickSize: 0,
          tickPadding: 6,
          tickFormat: ticks.format,
          label: null,
        },
        y: {
          zero: !graph.criterion_id,
          nice: true,
          ticks: 3,
          grid: true,
          label: null,
          tickSize: 0,
          tickFormat: unit === "share" ? fine : unit === "ms" ? latency : measure,
        },
        marks,
      },
      times.map(({ text }) => text.replaceAll("\n", " ")).join(". "),
    ];
  }, [graph, edges, automations, height]);
  const place = useChart(options);
  const open = (): void => {
    const spot: Spot | undefined = (place.current?.firstChild as Plot.Plot | null)?.value;
    if (spot) onOpen(spot.period);
  };
  // The figure above it is the keyboard's way to the sessions.
  return <div ref={place} className="graph-chart" style={{ height }} role="img" aria-label={told} onPointerUp={open} />;
}
