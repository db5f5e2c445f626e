import { ChevronRight, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { useResource } from "@/app/_ui/rest";
import type { CredentialSummary } from "@/lib/credentials/summary";
import type { Listing } from "@/lib/infra/database/paging";

const SHOWN = 5;

/** Takes no room while every credential works. */
export function FailingCredentials(): ReactNode {
  const { data, error } = useResource<Listing<CredentialSummary>>(
    `/credentials?status=failing&limit=${SHOWN}`,
    { isLive: true },
  );
  if (!data) return <Alert>{error?.message}</Alert>;
  if (data.items.length === 0) return null;

  return (
    <Section title="Credentials that need attention">
      <ul className="divide-y divide-warning/20 rounded-lg border border-warning/30 bg-warning/5">
        {data.items.map(({ id, name, statusMessage }) => (
          <li key={id}>
            <Link
              href={`/credentials/${id}`}
              className="flex items-center gap-3 px-4 py-2.5 hover:bg-warning/5"
            >
              <TriangleAlert className="size-4 shrink-0 text-warning" />
              <span className="wrap-anywhere min-w-0 flex-1">
                <span className="block font-medium">{name}</span>
                <span className="line-clamp-2 text-muted-foreground">{statusMessage}</span>
              </span>
              <ChevronRight className="size-4 shrink-0 text-muted-foreground" />
            </Link>
          </li>
        ))}
      </ul>
      {data.nextCursor && (
        <Link href="/credentials?status=failing" className="link w-fit">
          More are failing
        </Link>
      )}
    </Section>
  );
}
