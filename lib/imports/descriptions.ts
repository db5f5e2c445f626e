import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import { namesSecret } from "@/lib/credentials/scrubber";
import type { ImportRow } from "@/lib/infra/database/database";
import { invalidArguments } from "@/lib/infra/errors";
import type { Network } from "@/lib/infra/outbound/network";
import { identifier } from "@/lib/nodes/fields";
import { fetchDescription } from "./fetch-description";
import type { Imports } from "./imports";
import type { Source } from "./previews";
import { readProviderId } from "./provider-id";
import type { Choices, ImportView, PreviewView } from "./schemas";

export const descriptionSchema = Type.Object({
  openapi: Type.Optional(
    Type.String({ description: "The description, as JSON or YAML text. Or else give `url`." }),
  ),
  url: Type.Optional(
    identifier({ title: "URL", description: "Where to fetch it from.", maxLength: 2000 }),
  ),
  baseUrl: Type.Optional(
    identifier({
      title: "Base URL",
      description: "Where requests go. By default the description's first server.",
      maxLength: 2000,
    }),
  ),
});

export const newDescriptionSchema = Type.Object({
  id: identifier({ title: "Id", description: "It begins the name of each of its tools." }),
  ...descriptionSchema.properties,
});

type Description = Static<typeof descriptionSchema>;
type NewDescription = Static<typeof newDescriptionSchema>;

/** Imports OpenAPI descriptions. */
export class Descriptions {
  constructor(private readonly deps: { imports: Imports; network: Network }) {}

  async add(caller: Caller, input: NewDescription & Choices): Promise<ImportView> {
    return this.deps.imports.add(caller, await this.readNew(caller, input), input);
  }

  async preview(caller: Caller, input: NewDescription): Promise<PreviewView> {
    return this.deps.imports.previews.create(caller, await this.readNew(caller, input));
  }

  /** What is left out is as it was: the URL to fetch, and an address that an admin chose. */
  async previewAgain(caller: Caller, providerId: string, input: Description): Promise<PreviewView> {
    const { store, previews } = this.deps.imports;
    const { row, kept } = await store.get(caller.organizationId, providerId);
    if (row.kind !== "openapi") {
      throw invalidArguments(`"${providerId}" was not imported from an OpenAPI description.`);
    }
    const {
      openapi,
      url = openapi === undefined ? (row.sourceUrl ?? undefined) : undefined,
      baseUrl = kept.isAddressChosen ? row.baseUrl : undefined,
    } = input;
    return previews.create(caller, await this.read(providerId, { openapi, url, baseUrl }, row));
  }

  private async readNew({ organizationId }: Caller, input: NewDescription): Promise<Source> {
    const id = readProviderId(input.id);
    await this.deps.imports.previews.requireFreeId(organizationId, id);
    return this.read(id, input);
  }

  private async read(
    id: string,
    { openapi, url, baseUrl }: Description,
    before?: ImportRow,
  ): Promise<Source> {
    if ((openapi === undefined) === (url === undefined)) {
      throw invalidArguments('Give either the text of a description, as "openapi", or its "url".');
    }
    const text = url ? await fetchDescription(this.deps.network, url) : (openapi ?? "");
    const { readDescription } = await import("./openapi/read-description");
    const former = before && { content: before.content };
    const reading = await readDescription({ id, text, baseUrl, sourceUrl: url, former });
    const isAddressChosen = baseUrl !== undefined;
    const sourceUrl = url && !holdsSecret(url) ? url : undefined;
    return { kind: "openapi", reading: { ...reading, isAddressChosen }, sourceUrl };
  }
}

/** As a private repository's link does. A source's URL is shown, and is stored unsealed. */
function holdsSecret(url: string): boolean {
  const names = [...new URL(url).searchParams.keys()];
  return names.some((name) => namesSecret(name) || /(key|sig|signature)$/i.test(name));
}
