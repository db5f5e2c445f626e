"use client";

import { type ReactNode, useEffect, useState } from "react";

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];
const relative = new Intl.RelativeTimeFormat("en", { numeric: "always" });

export function exactTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

/** Such as "3 minutes ago", with the exact time as its tooltip. */
export function Time({ iso }: { iso: string | null }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 20_000);
    return () => clearInterval(timer);
  }, []);

  if (!iso) return <span className="text-muted-foreground">Never</span>;
  const distance = Date.parse(iso) - now;
  const unit = UNITS.find(([, length]) => Math.abs(distance) >= length);
  return (
    <time dateTime={iso} title={exactTime(iso)} className="whitespace-nowrap text-muted-foreground">
      {unit ? relative.format(Math.round(distance / unit[1]), unit[0]) : "just now"}
    </time>
  );
}
