import * as Plot from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import type { Output } from "../../api/client";
import { useChart } from "../../components/useChart";

/** Kappa across versions, each with its interval, against the threshold for trust. */
export default function VersionChart({
  history,
  threshold,
}: {
  history: Output<"versions/history">;
  threshold: number;
}): ReactNode {
  const options = useMemo((): Plot.PlotOptions => {
    const points = history.versions.map(({ version, kappa, low, high }) => ({
      number: version.number,
      kappa,
      low,
      high,
    }));
    const measured = points.filter(({ kappa }) => kappa !== null);
    const accent = "var(--accent)";
    return {
      height: 170,
      x: {
        type: "point",
        domain: points.map(({ number }) => number),
        label: null,
        tickFormat: (n) => `v${n}`,
        tickSize: 0,
      },
      y: {
        domain: [Math.min(0, ...measured.map(({ low }) => low ?? 0)), 1],
        ticks: 5,
        grid: true,
        label: null,
        tickSize: 0,
      },
      marks: [
        Plot.ruleY([threshold], { strokeDasharray: "4 3" }),
        Plot.text([threshold], { y: (y) => y, text: () => "trust", frameAnchor: "right", dy: -8 }),
        Plot.ruleX(measured, {
          x: "number",
          y1: "low",
          y2: "high",
          stroke: accent,
          strokeWidth: 6,
          strokeOpacity: 0.35,
        }),
        Plot.line(measured, { x: "number", y: "kappa", stroke: accent }),
        Plot.dot(measured, { x: "number", y: "kappa", fill: accent, r: 4 }),
      ],
    };
  }, [history, threshold]);
  // The table beside it has the same figures.
  return <div ref={useChart(options)} className="grow" aria-hidden />;
}
