// Every answer depends on its request, so that the load generator can tell replies apart.
import { serveJson } from "./json-server";

serveJson(({ method, url = "", headers }, body) => {
  if (method === "GET") {
    const [, , length, value = ""] = url.split("/");
    return value.padEnd(Number(length), " A line of an ordinary page.\n");
  }
  if (headers.authorization !== `Bearer ${process.env.SLACK_TOKEN}`) {
    return { ok: false, error: "invalid_auth" };
  }
  const { channel, text } = JSON.parse(body);
  return { ok: true, channel, ts: String(text.length) };
});
