import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useResource } from "@/app/_ui/rest";
import type { Preview, Schedule } from "@/lib/workflows/triggers/schedule";

const COMMON = {
  "Every 15 minutes": "*/15 * * * *",
  Hourly: "0 * * * *",
  Daily: "0 9 * * *",
  Weekdays: "0 9 * * mon-fri",
  Monthly: "0 9 1 * *",
};

interface Props extends Pick<ComponentProps<typeof FormDialog>, "change" | "onClose"> {
  initial?: Schedule;
  onSubmit(schedule: Schedule): void;
}

export function ScheduleDialog({ initial, onSubmit, ...dialog }: Props): ReactNode {
  const [cron, setCron] = useState(initial?.cron ?? COMMON.Weekdays);
  const [timeZone, setTimeZone] = useState(
    initial?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  const zones = useId();
  const { data, error, isPlaceholderData } = useResource<Preview>(
    `/schedule-preview?${new URLSearchParams({ cron, timeZone })}`,
    { keepsPrevious: true },
  );
  // An earlier answer is shown in the zone that it was for: this one may be half typed.
  const [shownZone, setShownZone] = useState("UTC");
  const answeredZone = data && !isPlaceholderData && (timeZone.trim() || "UTC");
  if (answeredZone && answeredZone !== shownZone) setShownZone(answeredZone);

  return (
    <FormDialog
      {...dialog}
      title="Schedule"
      description="If Patchbay is down when runs are due, it makes up for them with one run."
      submitLabel="Save schedule"
      onSubmit={() => onSubmit({ cron, timeZone })}
    >
      <div className="grid gap-2">
        <TextField
          label="Cron"
          hint="Minute, hour, day of the month, month and weekday."
          required
          autoComplete="off"
          spellCheck={false}
          value={cron}
          onChange={(event) => setCron(event.target.value)}
        />
        <div className="flex flex-wrap gap-1.5">
          {Object.entries(COMMON).map(([label, value]) => (
            <Button key={label} variant="outline" size="small" onClick={() => setCron(value)}>
              {label}
            </Button>
          ))}
        </div>
      </div>
      <TextField
        label="Time zone"
        required
        list={zones}
        autoComplete="off"
        value={timeZone}
        onChange={(event) => setTimeZone(event.target.value)}
      />
      <datalist id={zones}>
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <div role="status" className="grid min-h-36 content-start gap-2 rounded-lg border p-3">
        {error && <p className="text-destructive">{error.message}</p>}
        {data && <p className="font-medium">{data.inWords}</p>}
        {data && <NextTimes times={data.nextTimes} timeZone={shownZone} />}
      </div>
    </FormDialog>
  );
}

export function NextTimes({ times, timeZone }: { times: string[]; timeZone: string }): ReactNode {
  const format = new Intl.DateTimeFormat(undefined, {
    dateStyle: "full",
    timeStyle: "short",
    hourCycle: "h23",
    timeZone,
  });
  return (
    <ol className="grid gap-0.5 text-muted-foreground text-xs tabular-nums">
      {times.map((time) => (
        <li key={time}>{format.format(new Date(time))}</li>
      ))}
    </ol>
  );
}
