import type { Shape } from "@/lib/imports/schema/shape";

export const PLACES = ["path", "query", "header", "cookie"] as const;
export type Place = (typeof PLACES)[number];

/** How a value is written, in OpenAPI 3's terms. "json" stands for a `content` parameter. */
export interface Serialization {
  style: string;
  explode: boolean;
  allowReserved?: boolean;
}

/** The parameters of one place, or the fields of a form. */
export interface FieldGroup {
  shape: Shape;
  /** By the API's name, for those that are not written in their place's usual way. */
  styles?: Record<string, Serialization>;
}

export interface BodyBinding extends FieldGroup {
  format: "json" | "form" | "multipart" | "raw";
  mediaType: string;
  /** The one field `body` is all of it. */
  isWhole?: boolean;
  /** It is sent even if no field is given. */
  isAlwaysSent?: boolean;
  /** The media types of a multipart form's parts, by name. */
  partTypes?: Record<string, string>;
}

/** How an operation is called, as plain data. */
export interface Binding {
  method: string;
  /** With its `{placeholders}`. */
  path: string;
  /** In place of the base URL's path, for an operation with a server of its own. */
  basePath?: string;
  parameters: Partial<Record<Place, FieldGroup>>;
  body?: BodyBinding;
  accept?: string;
  /** A list is paged with the fields `limit` and `cursor`. A file is streamed to storage. */
  reply?: "list" | "file";
  /** The description asks for a credential. */
  isSecured?: boolean;
  /** Those that a person's OAuth token needs for it. */
  scopes?: string[];
}

/** One of OAuth's ways to get a token. */
export interface Flow {
  /** The name of its security scheme. */
  scheme: string;
  authorizeUrl?: string;
  tokenUrl: string;
  refreshUrl?: string;
  offlineScope?: string;
}

/** A person's consent, and a client's own credentials. */
export type Flows = Partial<Record<"code" | "client", Flow>>;

/** One secret that the API takes. All of an API's are fields of its type `<provider>_api`. */
export interface SignIn {
  field: string;
  sentAs: "bearer" | "basic" | "header" | "query" | "cookie";
  /** Of the header, parameter or cookie. */
  name?: string;
  help?: string;
  /** The fields that it never works without. */
  needs?: string[];
  /** For a bearer token that Patchbay can get and renew. */
  flows?: Flows;
}

export function flowsOf(signIns: SignIn[]): Flows {
  return signIns.find(({ flows }) => flows)?.flows ?? {};
}
