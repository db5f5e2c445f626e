import Link from "next/link";
import type { ReactNode } from "react";
import { SelectField } from "@/app/_ui/field";
import type { ToolView } from "@/lib/api/tool-views";

interface Props {
  accounts: ToolView["accounts"];
  credentialType: string;
  isOptional: boolean;
  reference: string;
  onChange(reference: string): void;
}

export function AccountPicker(props: Props): ReactNode {
  const { accounts, credentialType, isOptional, reference, onChange } = props;
  const prompt = accounts.length > 0 ? "Choose…" : "No account is connected";
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <SelectField
        label="Account"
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
      <Link href={`/credentials/new?type=${credentialType}`} className="link w-fit text-xs">
        Add an account
      </Link>
    </div>
  );
}
