import Type from "typebox";
import { isSameSecret } from "@/lib/infra/digest";
import { isJsonObject } from "@/lib/infra/json";
import { choice, identifier, token } from "@/lib/nodes/fields";
import { defineWebhook } from "@/lib/nodes/webhook";
import { hmacSha256, requireHeader, unverified, wrongSignature } from "@/lib/nodes/webhook-proofs";

const HEADER_NAME = "^[\\w-]{1,100}$";

export const genericWebhook = defineWebhook({
  id: "webhook",
  name: "Webhook",
  description: "A POST from any program, with JSON, a form or text.",
  setup: [
    "POST to the URL, with the secret as Authorization: Bearer, or as the settings say.",
    "A JSON object or a form is one item, a list is an item for each element, and text is the field text.",
  ],
  settings: Type.Object({
    verification: choice(["bearer", "signature", "query"], {
      title: "Verification",
      description:
        "bearer: the secret in the Authorization header. signature: an HMAC-SHA256 of the body. query: ?token= in the URL, for a sender that can do nothing else.",
      default: "bearer",
    }),
    secret: token({
      title: "Secret",
      description: "16 or more characters, without spaces.",
      pattern: "^[!-~]{16,}$",
    }),
    signatureHeader: identifier({
      title: "Signature header",
      description: "The name of the header that holds the signature, in hexadecimal or base64.",
      default: "X-Signature-256",
      pattern: HEADER_NAME,
    }),
    idHeader: identifier({
      title: "Id header",
      description: "The name of the header by which a repeated delivery is recognized.",
      default: "Idempotency-Key",
      pattern: HEADER_NAME,
    }),
  }),
  generatedSecret: "secret",
  item: Type.Object({}),

  verify(request, { verification, secret, signatureHeader }) {
    if (verification === "signature") {
      const presented = requireHeader(request, signatureHeader).replace(/^sha256=/i, "");
      const digest = hmacSha256(secret, request.body);
      if (isSameSecret(presented.toLowerCase(), digest.toString("hex"))) return;
      if (isSameSecret(presented, digest.toString("base64"))) return;
      throw wrongSignature("secret");
    }
    const presented =
      verification === "query"
        ? request.query.get("token")
        : /^bearer +(.+)/i.exec(requireHeader(request, "Authorization"))?.[1];
    if (isSameSecret(presented ?? "", secret)) return;
    const place = verification === "query" ? "?token=" : "Authorization: Bearer";
    throw unverified(`The request does not have the trigger's secret in ${place}.`);
  },

  read(payload: unknown, { idHeader }, request) {
    const values = Array.isArray(payload) ? payload : [payload];
    const items = values.map((value) => (isJsonObject(value) ? value : { value }));
    const id = request.header(idHeader.toLowerCase()) || undefined;
    return { events: [{ id, items, ignored: items.length === 0 && "The list is empty." }] };
  },
});
