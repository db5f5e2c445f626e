import fc from "fast-check";
import { expect, test } from "vitest";
import { FileLinks } from "./links";
import { labelFile } from "./naming";

const links = new FileLinks("https://example.com", Buffer.alloc(32, 1));
const holder = { kind: "grant", id: "0199a2c4-6f1e-7b3a-9c55-2d8e41f07a10" };
const files = fc.record({
  id: fc.uuid(),
  name: fc
    .oneof(fc.string(), fc.string({ unit: "binary" }))
    .map((name) => labelFile({ name }).name),
});

function verify(kind, link, verifier = links) {
  const { pathname, search } = new URL(link);
  return verifier.verify(kind, pathname, search);
}

test("a link to any name survives a URL parser, a shell's quotes and Markdown", () => {
  fc.assert(
    fc.property(files, (file) => {
      const link = links.sign("downloads", file, holder);
      expect(link).toMatch(/^[\w:/.%~?=-]+$/);
      expect(decodeURIComponent(new URL(link).pathname.split("/")[3])).toBe(file.name);
      expect(verify("downloads", link)).toMatchObject({ id: file.id, holder });
    }),
  );
});

test("a link is good for no other file, use or installation", () => {
  const elsewhere = new FileLinks("https://example.com", Buffer.alloc(32, 2));
  fc.assert(
    fc.property(files, fc.uuid(), (file, otherId) => {
      fc.pre(otherId !== file.id);
      const link = links.sign("downloads", file, holder);
      expect(verify("downloads", link.replace(file.id, otherId))).toBeUndefined();
      expect(verify("uploads", link.replace("downloads", "uploads"))).toBeUndefined();
      expect(verify("downloads", link, elsewhere)).toBeUndefined();
    }),
  );
});

test("no change to a token leaves it valid", () => {
  fc.assert(
    fc.property(files, fc.nat(), fc.stringMatching(/^[\wé]{0,2}$/), (file, place, text) => {
      const [address, token] = links.sign("downloads", file, holder).split("=");
      const at = place % token.length;
      const changed = token.slice(0, at) + text + token.slice(at + 1);
      fc.pre(changed !== token);
      expect(verify("downloads", `${address}=${changed}`)).toBeUndefined();
    }),
  );
});
