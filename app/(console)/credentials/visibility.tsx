import { LockKeyhole, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Choice, ChoiceGroup } from "@/app/_ui/field";
import type { Visibility } from "@/lib/credentials/summary";

const LABELS = {
  shared: { label: "Shared", hint: "Everyone who may run tools here, and their keys." },
  private: { label: "Private", hint: "Only you and your keys. Not even admins see it." },
};

export function VisibilityLabel({ visibility }: { visibility: Visibility }): ReactNode {
  const Icon = visibility === "private" ? LockKeyhole : Users;
  return (
    <span className="inline-flex items-center gap-1.5">
      <Icon className="size-3.5 text-muted-foreground" />
      {LABELS[visibility].label}
    </span>
  );
}

interface Props {
  value: Visibility;
  onChange(visibility: Visibility): void;
}

export function VisibilityChoice({ value, onChange }: Props): ReactNode {
  return (
    <ChoiceGroup label="Who may use it">
      {(["shared", "private"] as const).map((visibility) => (
        <Choice
          key={visibility}
          {...LABELS[visibility]}
          type="radio"
          name="visibility"
          checked={visibility === value}
          onChange={() => onChange(visibility)}
        />
      ))}
    </ChoiceGroup>
  );
}
