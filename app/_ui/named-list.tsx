import { SearchX } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { EmptyState } from "./empty-state";
import { Link } from "./link";
import { type Column, ListTable } from "./list-table";
import { useList, withParameter } from "./rest";
import { SearchBox, useSearchText } from "./search-box";

interface Props<Item> {
  /** The REST path of a list that takes `name`. */
  path: string;
  /** What one row is. */
  noun: string;
  columns: Column<Item>[];
  /** For when there are none at all. */
  empty: ReactNode;
  /** A further filter, which `path` already holds. */
  filter?: { isSet: boolean; control: ReactNode };
}

/** A table that is filtered by name, through the page's address. */
export function NamedList<Item extends { id: string }>(props: Props<Item>): ReactNode {
  const { path, noun, columns, empty, filter } = props;
  const pathname = usePathname();
  const name = useSearchText();
  const query = useList<Item>(name ? withParameter(path, "name", name) : path, {
    keepsPrevious: true,
  });
  // Rows that a filter left stay on the page until the next answer, and so does the box.
  const isFiltered = Boolean(name || filter?.isSet) || query.isPlaceholderData;
  const hasNone = !isFiltered && query.data?.pages[0]?.items.length === 0;
  if (hasNone) return empty;

  const noMatch = (
    <EmptyState icon={SearchX} title={`No ${noun} matches`}>
      <Link href={pathname} className="link">
        Show all {noun}s
      </Link>
    </EmptyState>
  );
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex gap-2">
        <SearchBox label={`Find ${noun}s`} />
        {filter?.control}
      </div>
      <ListTable query={query} columns={columns} empty={noMatch} />
    </div>
  );
}
