import { Type } from "@/lib/nodes";
import { excerpt } from "./excerpt";
import { headers, httpResponse, maxLength, url } from "./fields";
import { http } from "./provider";

export const get = http.node({
  id: "get",
  title: "Get URL",
  description: "Fetch a web page or an API's URL with GET, and return its body as text.",
  hints: { readOnly: true, openWorld: true },
  input: Type.Object({
    url,
    headers,
    maxLength,
    offset: Type.Integer({
      title: "Offset",
      description: "The character to start at, to read on in a long body.",
      minimum: 0,
      default: 0,
    }),
  }),
  output: httpResponse,
  async run({ input, api }) {
    const response = await api.send({ method: "GET", url: input.url, headers: input.headers });
    return excerpt(response, input, (end) => `Call again with offset ${end} to read on.`);
  },
});
