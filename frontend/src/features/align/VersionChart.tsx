import * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useRef } from "react";
import type { Output } from "../../api/client";

/** Kappa across versions, each with its interval, against the threshold for trust. */
export default function VersionChart({
  history,
  threshold,
}: {
  history: Output<"versions/history">;
  threshold: number;
}): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const points = history.versions.map(({ version, kappa, low, high }) => ({
      number: version.number,
      kappa,
      low,
      high,
    }));
    const measured = points.filter(({ kappa }) => kappa !== null);
    const accent = "var(--accent)";
    const chart = Plot.plot({
      width: place.current?.clientWidth,
      height: 170,
      marginTop: 10,
      style: { fontFamily: "inherit", fontSize: "11px", color: "var(--soft)" },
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
    });
    place.current?.append(chart);
    return () => chart.remove();
  }, [history, threshold]);
  // The table beside it has the same figures.
  return <div ref={place} className="grow" aria-hidden />;
}
