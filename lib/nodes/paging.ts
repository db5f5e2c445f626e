import Type, { type TInteger, type TOptional, type TString } from "typebox";
import { identifier } from "./fields";

/** Part of a longer list. Patchbay shortens a page that would flood a model's context. */
export class Page<Item> {
  readonly nextCursor: string | undefined;

  /** Vendors mark the last page with a missing, null or empty cursor. */
  constructor(
    readonly items: Item[],
    nextCursor?: string | null,
  ) {
    this.nextCursor = nextCursor || undefined;
  }
}

/** The input fields of a node that returns a `Page`. */
export function pageFields(limits: { default: number; maximum: number }): {
  limit: TInteger;
  cursor: TOptional<TString>;
} {
  return {
    limit: Type.Integer({
      title: "Limit",
      description: "The most items to return.",
      minimum: 1,
      ...limits,
    }),
    cursor: Type.Optional(
      identifier({ title: "Cursor", description: "The nextCursor of the page before." }),
    ),
  };
}
