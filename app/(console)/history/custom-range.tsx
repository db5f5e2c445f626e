"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { changeFilters, useFilters } from "./use-filters";

/** The fields are in the browser's time zone. The address holds UTC, so a link means one thing. */
export function CustomRange(): ReactNode {
  const filters = useFilters();
  const [from, setFrom] = useState(localTime(filters.from));
  const [to, setTo] = useState(localTime(filters.to));
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        changeFilters({ from: from && new Date(from).toJSON(), to: to && new Date(to).toJSON() });
      }}
    >
      <TextField
        label="From"
        type="datetime-local"
        value={from}
        onChange={(event) => setFrom(event.target.value)}
      />
      <TextField
        label="To"
        type="datetime-local"
        min={from}
        value={to}
        onChange={(event) => setTo(event.target.value)}
      />
      <Button type="submit" variant="outline">
        Apply
      </Button>
      <p className="py-2.5 text-muted-foreground text-xs">
        Times are in {Intl.DateTimeFormat().resolvedOptions().timeZone}.
      </p>
    </form>
  );
}

function localTime(iso = ""): string {
  const time = new Date(iso);
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
