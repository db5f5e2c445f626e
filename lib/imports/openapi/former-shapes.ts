import type { Shape } from "@/lib/imports/schema/shape";
import { type Binding, PLACES, type Place } from "./binding";
import { PLACEHOLDER } from "./serialize";

export type Part = Place | "body";
export type FormerShapes = Partial<Record<Part, Shape>>;

/** The fields that an operation had in each part of its request, now that it is at `path`. */
export function formerShapes(former: Binding | undefined, path: string): FormerShapes {
  if (!former) return {};
  const shapes: FormerShapes = { body: former.body?.shape };
  for (const place of PLACES) shapes[place] = former.parameters[place]?.shape;
  if (former.path.replace(PLACEHOLDER, "{}") !== path.replace(PLACEHOLDER, "{}")) return shapes;

  // In the same path, a placeholder is known by its position, whatever it is called.
  const [had, has] = [placeholdersIn(former.path), placeholdersIn(path)];
  const fields = Object.entries(shapes.path?.fields ?? {}).map(([field, shape]) => [
    field,
    { ...shape, name: has[had.indexOf(shape.name ?? field)] },
  ]);
  return { ...shapes, path: { fields: Object.fromEntries(fields) } };
}

function placeholdersIn(path: string): (string | undefined)[] {
  return Array.from(path.matchAll(PLACEHOLDER), ([, name]) => name);
}
