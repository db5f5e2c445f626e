export interface Exception {
  provider: string;
  /** Matches a problem as it is reported: `POST /path: what is wrong`. */
  problem: RegExp;
  /** Why the description is wrong or silent, and what shows that the request is right. */
  reason: string;
}

/** Where a provider rightly departs from its vendor's description. Keep it in providers' order. */
export const EXCEPTIONS: Exception[] = [
  {
    provider: "anthropic",
    problem: /body\/tools\/0\/input_schema has the unknown field "additionalProperties"/,
    reason:
      "A tool's input is any JSON Schema. The description names three keywords and allows others, as the SDK's type does.",
  },
  {
    provider: "asana",
    problem:
      /^GET \S+: reply\/data\/\d+ has the unknown field "(is_organization|archived|assignee|completed|due_at|due_on|memberships|notes)"/,
    reason:
      "Lists are described by their compact records. Each of these fields is among the operation's own values for opt_fields, which adds it to the reply.",
  },
  {
    provider: "asana",
    problem: /^GET \S+\/tasks: query\/completed_since must match format/,
    reason:
      "It also takes the word now, as the description says of the same parameter for a project's tasks. A time would change between pages.",
  },
  {
    provider: "deepseek",
    problem: /^POST \/chat\/completions: body has the unknown field "thinking"/,
    reason:
      "OpenAI's description stands in. The field is DeepSeek's own, and @ai-sdk/deepseek sends it in the same form.",
  },
  {
    provider: "facebook",
    problem: /^GET \S+\/oauth\/access_token: no description covers this/,
    reason:
      "The description has the Graph's nodes and edges only. This is the token endpoint of Meta's manual login flow.",
  },
  ...["soundcloud", "x"].map((provider) => ({
    provider,
    problem: /^POST \S*\/oauth2?\/token: no description covers this/,
    reason:
      "The description names the token endpoint in its security scheme, and has no operation for it.",
  })),
  {
    provider: "gemini",
    problem: /: reply has the unknown field "error"/,
    reason:
      "The description gives every status the schema of a success. Errors have the shape that all of Google's APIs share.",
  },
  {
    provider: "github",
    problem: /^GET \S+\/contents\/\S*: reply\/type must be equal/,
    reason:
      "The node asks for the object media type. The description's content-tree schema for it allows a folder, but replies are held to the schema for plain JSON.",
  },
  {
    provider: "google_calendar",
    problem: /^PATCH \S+: body\/(start|end)\/(date|dateTime|timeZone) must be string/,
    reason:
      "The description has no nulls. In a patch, null removes a field, which Google's Calendar team gives as the way to switch between all-day and timed.",
  },
  {
    provider: "jira",
    problem: /^PUT \S+\/assignee: body\/accountId must be string/,
    reason: "The schema has no null, but the operation's own text says that null unassigns.",
  },
  {
    provider: "notion",
    problem: /^GET \S+\/markdown: .*"markdown_version"/,
    reason:
      "The description is older than the parameter. Notion's guide to migrating to Markdown v2 gives it in the query of this endpoint.",
  },
  {
    provider: "soundcloud",
    problem: /^GET \/me\/tracks: query has the unknown field "cursor"/,
    reason:
      "The description lists no parameter for later pages, but its own examples of next_href carry a cursor, which is sent back.",
  },
  {
    provider: "veo",
    problem: /^(GET|POST) \/v1beta\/interactions\S*: no description covers this/,
    reason:
      "The description lacks the Interactions API. Its paths and fields are those of @google/genai 3.12.",
  },
  {
    provider: "whatsapp",
    problem: /^POST \S+\/messages: .*body\/(image|document) has the unknown field "caption"/,
    reason:
      "The one schema for all media has only an id or a link. The description's own examples send a caption, and a document's filename.",
  },
  {
    provider: "whatsapp",
    problem:
      /^GET \S+\/message_templates: (query has the unknown field "(limit|after)"|reply\S+ has the unknown field "url")/,
    reason:
      "The operation describes one example. Its reply has the cursors that every Graph edge pages by, and the examples that create a template give its buttons a url.",
  },
  {
    provider: "whatsapp",
    problem: /^POST \S+\/1002\/messages: body/,
    reason:
      "The description is older than usernames. Meta's page on business-scoped user IDs sends one as recipient, in place of to.",
  },
  {
    provider: "x",
    problem: /^POST \/2\/tweets: reply has the unknown field "(title|type|status|detail|errors)"/,
    reason:
      "Failures come as application/problem+json, which the description allows, but replies are held to the schema for plain JSON.",
  },
];
