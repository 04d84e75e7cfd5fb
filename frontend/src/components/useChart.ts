import * as Plot from "@observablehq/plot";
import { type RefObject, useEffect, useRef, useState } from "react";

/** Draws a chart as wide as the element that is given the ref. The options must be memoised. */
export function useChart(options: Plot.PlotOptions): RefObject<HTMLDivElement | null> {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const style = { fontFamily: "inherit", fontSize: "11px", color: "var(--soft)" };
    const chart = Plot.plot({ width, marginTop: 10, style, ...options });
    // Its marks mean nothing to a screen reader, so each screen gives the figures in words.
    chart.setAttribute("aria-hidden", "true");
    place.current?.append(chart);
    return () => chart.remove();
  }, [options, width]);
  return place;
}
