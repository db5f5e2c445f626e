"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { countOf } from "@/app/_ui/count-of";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { SelectField } from "@/app/_ui/field";
import { useChange } from "@/app/_ui/rest";
import type { Organization, SettingsChange } from "@/lib/access/organization-settings";
import { SettingForm } from "./setting-form";

const USUAL_DAYS = [1, 7, 14, 30, 90, 180, 365, 730];

export function RetentionForm({ organization }: { organization: Organization }): ReactNode {
  const { historyDays, defaultHistoryDays, usesDefaultHistoryDays } = organization;
  const change = useChange("PATCH", "/organization");
  const [shortening, setShortening] = useState<SettingsChange>();
  const choices = [...new Set([...USUAL_DAYS, historyDays])].sort((a, b) => a - b);
  const daysAfter = (wanted: SettingsChange): number => wanted.historyDays ?? defaultHistoryDays;
  const close = (): void => setShortening(undefined);

  function save(value: string): void {
    const wanted = value ? { historyDays: Number(value) } : { resetHistoryDays: true };
    if (daysAfter(wanted) < historyDays) setShortening(wanted);
    else change.mutate(wanted);
  }

  return (
    <>
      <SettingForm name="retention" change={change} onSave={save}>
        <SelectField
          label="Keep calls for"
          name="retention"
          defaultValue={usesDefaultHistoryDays ? "" : historyDays}
        >
          <option value="">The default, {countOf(defaultHistoryDays, "day")}</option>
          {choices.map((days) => (
            <option key={days} value={days}>
              {countOf(days, "day")}
            </option>
          ))}
        </SelectField>
      </SettingForm>
      {shortening && (
        <Dialog
          title={`Keep calls for only ${countOf(daysAfter(shortening), "day")}?`}
          description="Older calls are deleted within the hour, and cannot be brought back. Export them from History first if you need them."
          onClose={close}
        >
          <DialogActions onCancel={close}>
            <Button
              variant="destructive"
              disabled={change.isPending}
              onClick={() => change.mutate(shortening, { onSettled: close })}
            >
              Shorten history
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
