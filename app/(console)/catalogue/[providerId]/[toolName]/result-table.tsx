import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/infra/json";
import { Scroller } from "./scroller";

const HEADING = "whitespace-nowrap bg-sidebar px-3 py-2 font-medium text-muted-foreground";

/** Several items make a row each. A single one reads better with a row for each field. */
export function ResultTable({ items }: { items: JsonObject[] }): ReactNode {
  const [first, second] = items;
  if (!first) return <p className="text-muted-foreground">The tool returned no items.</p>;
  return (
    <Scroller label="result table">
      <table className="w-full text-left text-xs">
        {second ? <ItemRows items={items} /> : <FieldRows item={first} />}
      </table>
    </Scroller>
  );
}

function ItemRows({ items }: { items: JsonObject[] }): ReactNode {
  const columns = [...new Set(items.flatMap(Object.keys))];
  return (
    <>
      <thead className="sticky top-0">
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col" className={HEADING}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item, index) => (
          <tr key={index} className="border-t align-top">
            {columns.map((column) => (
              <td key={column} className="px-3 py-2">
                <div className="wrap-anywhere line-clamp-4 w-max max-w-72 whitespace-pre-wrap">
                  {asText(item[column])}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </>
  );
}

function FieldRows({ item }: { item: JsonObject }): ReactNode {
  return (
    <tbody className="divide-y">
      {Object.entries(item).map(([name, value]) => (
        <tr key={name} className="align-top">
          <th scope="row" className={`${HEADING} w-0`}>
            {name}
          </th>
          <td className="wrap-anywhere whitespace-pre-wrap px-3 py-2">{asText(value)}</td>
        </tr>
      ))}
    </tbody>
  );
}

function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}
