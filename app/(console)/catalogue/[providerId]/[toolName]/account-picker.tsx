import type { ReactNode } from "react";
import { SelectField } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import type { ToolView } from "@/lib/api/tool-views";

interface Props {
  accounts: ToolView["accounts"];
  newCredentialHref: string;
  isOptional: boolean;
  reference: string;
  onChange(reference: string): void;
}

export function AccountPicker(props: Props): ReactNode {
  const { accounts, newCredentialHref, isOptional, reference, onChange } = props;
  const prompt = accounts.length > 0 ? "Choose…" : "None yet";
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <SelectField
        label="Credential"
        required={!isOptional}
        value={reference}
        onChange={(event) => onChange(event.target.value)}
      >
        <option value="">{isOptional ? "None" : prompt}</option>
        {accounts.map((account) => (
          <option key={account.reference} value={account.reference}>
            {account.name}
          </option>
        ))}
      </SelectField>
      <div className="flex gap-4 text-xs">
        {reference && (
          <Link href={`/credentials/${reference.split(":").at(-1)}`} className="link">
            View this credential
          </Link>
        )}
        <Link href={newCredentialHref} className="link">
          Add a credential
        </Link>
      </div>
    </div>
  );
}
