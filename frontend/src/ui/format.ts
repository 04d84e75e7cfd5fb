export const whole = (n: number): string => n.toLocaleString("en");
export const count = (n: number, noun: string): string => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
export const decimal = (n: number): string => n.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
export const signed = (n: number): string => (decimal(n).startsWith("−") ? decimal(n) : `+${decimal(n)}`);
export const bytes = (n: number): string =>
  n < 1e9 ? `${(n / 1e6).toFixed(n < 1e7 ? 1 : 0)} MB` : `${(n / 1e9).toFixed(1)} GB`;

/** Never rounds to all or none what is not. */
export function percent(share: number): string {
  if (share > 0.99 && share < 1) return ">99%";
  return share > 0 && share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function day(time: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** A number of any size, with as many digits as are worth reading. */
export function measure(n: number): string {
  const size = Math.abs(n);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return n.toExponential(2);
  return n.toLocaleString("en", size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

export const latency = (ms: number): string =>
  ms < 1000 ? `${Number(ms.toPrecision(3))} ms` : `${Number((ms / 1000).toPrecision(3))} s`;

/** A recent time, without its year. */
export function moment(time: string): string {
  return new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
}
