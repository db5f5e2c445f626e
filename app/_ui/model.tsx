import type { ReactNode } from "react";
import type { ModelView } from "@/lib/workflows/language/organization-model";
import { IfPermitted } from "./caller";
import { Link } from "./link";
import { useResource } from "./rest";

/** The organization's model. Undefined until it has been read. */
export function useModel(): ModelView | undefined {
  return useResource<ModelView>("/organization/model").data;
}

/** Says why plain language does not work yet. It renders nothing if it does. */
export function MissingModel(): ReactNode {
  const reason = useModel()?.unavailable;
  if (!reason) return null;
  return (
    <p className="text-muted-foreground text-xs">
      {reason}{" "}
      <IfPermitted to="manage settings">
        <Link href="/settings" className="link">
          Open Settings
        </Link>
      </IfPermitted>
    </p>
  );
}
