// These tests ask the guard and nothing else. None of them opens a connection.
import { isIP } from "node:net";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AddressGuard, parseAllowedHost } from "./address-guard";

const PUBLIC = "93.184.215.14";

function guardWith(allowed: string[], answers: string[] = []) {
  const resolve = async () => answers.map((address) => ({ address, family: isIP(address) }));
  return new AddressGuard(allowed.map(parseAllowedHost), resolve);
}

function refusalOf(host, allowed = []) {
  try {
    return guardWith(allowed).checkLiteral(host);
  } catch (error) {
    expect(error.code).toBe("forbidden");
    return error.message;
  }
}

function lookUp(guard, hostname, options = { all: true }) {
  return new Promise((resolve, reject) => {
    guard.lookup(hostname, options, (error, found) => {
      if (error) reject(error);
      else resolve(options.all ? found.map(({ address }) => address) : found);
    });
  });
}

describe("addresses", () => {
  test.each([
    ["unspecified", ["0.0.0.0", "0.1.2.3", "::"]],
    ["loopback", ["127.0.0.1", "127.255.255.254", "::1", "[::1]"]],
    ["private", ["10.0.0.1", "172.16.0.0", "172.31.255.255", "192.168.1.1", "fd00::1", "fec0::1"]],
    ["link-local", ["169.254.0.1", "169.254.255.254", "fe80::1", "fe80::1%br-0"]],
    ["carrier-grade NAT", ["100.64.0.0", "100.127.255.255"]],
    ["multicast and broadcast", ["224.0.0.1", "255.255.255.255", "ff02::1"]],
    ["reserved", ["192.0.0.1", "198.18.0.1", "240.0.0.1", "2001:db8::1", "4000::1"]],
    ["mapped", ["::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "::ffff:0:a00:1"]],
    ["tunnelled", ["64:ff9b::a00:1", "64:ff9b:1::1", "2002:7f00:1::", "2001::1"]],
  ])("%s ones are refused, typed or resolved", async (_kind, addresses) => {
    for (const address of addresses) {
      expect(refusalOf(address), address).toBeDefined();
      const resolved = lookUp(guardWith([], [address.replace(/[[\]]/g, "")]), "example.com");
      await expect(resolved, address).rejects.toMatchObject({ code: "forbidden" });
    }
  });

  test.each([
    "9.255.255.255",
    "11.0.0.0",
    "172.15.255.255",
    "172.32.0.0",
    "100.128.0.0",
    "2606:2800::1",
    `::ffff:${PUBLIC}`,
    `64:ff9b::${PUBLIC}`,
  ])("the public address %s is permitted", (address) => {
    expect(refusalOf(address)).toBeUndefined();
  });

  const byte = fc.nat(255);
  const privateHosts = fc
    .tuple(fc.constantFrom([0], [10], [127], [169, 254], [172, 20], [192, 168]), byte, byte, byte)
    .map(([network, ...rest]) => [...network, ...rest].slice(0, 4))
    .chain((bytes) => fc.constantFrom(...spellings(bytes)))
    .map((spelling) => new URL(`http://${spelling}/`).hostname);

  function spellings([a, b, c, d]) {
    const dotted = [a, b, c, d].join(".");
    const whole = Buffer.from([a, b, c, d]).readUInt32BE();
    return [
      dotted,
      `${dotted}.`,
      `example.com@${dotted}`,
      `${whole}`,
      `0x${whole.toString(16)}`,
      `0${whole.toString(8)}`,
      `${a}.${whole % 2 ** 24}`,
      `${a}.${b}.${whole % 2 ** 16}`,
      `0${a.toString(8)}.0X${b.toString(16)}.${c}.000${d.toString(8)}`,
      dotted.replaceAll(".", "。"),
      dotted.replaceAll(".", "\t."),
      dotted.replace(/\d/g, "%3$&"),
      dotted.replace(/\d/g, (digit) => "０１２３４５６７８９"[digit]),
      `[::${dotted}]`,
      `[::ffff:${dotted}]`,
      `[0:0:0:0:0:FFFF:${dotted}]`,
      `[64:ff9b::${dotted}]`,
    ];
  }

  test("every spelling that a URL accepts is refused, with a setting that permits it", () => {
    fc.assert(
      fc.property(privateHosts, (host) => {
        const [, setting] = /PATCHBAY_ALLOWED_PRIVATE_HOSTS=(\S+)$/.exec(refusalOf(host));
        expect(refusalOf(host, [setting])).toBeUndefined();
      }),
      { numRuns: 1000 },
    );
  });

  test("a permitted IPv6 address is global, or stands for an IPv4 one", () => {
    fc.assert(
      fc.property(fc.ipV6(), (address) => {
        if (refusalOf(address)) return;
        const { hostname } = new URL(`http://[${address}]`);
        expect(hostname).toMatch(/^\[([23][\da-f]{3}:|::ffff:|64:ff9b::)/);
      }),
    );
  });
});

describe("names", () => {
  test("of mixed answers, the socket gets only the public ones", async () => {
    const guard = guardWith([], ["10.0.0.1", PUBLIC, "::1"]);
    expect(await lookUp(guard, "example.com")).toEqual([PUBLIC]);
    expect(await lookUp(guard, "example.com", { all: false })).toBe(PUBLIC);
  });

  test("the refusal prints the setting, and not what the name resolves to", async () => {
    const { message } = await lookUp(guardWith([], ["10.0.0.1"]), "db.lan").catch((error) => error);
    expect(message).toMatch(/PATCHBAY_ALLOWED_PRIVATE_HOSTS=db\.lan$/);
    expect(message).not.toContain("10.0.0.1");
  });

  test("the resolver's failure is passed on", async () => {
    const guard = new AddressGuard([], () => Promise.reject(new Error("ENOTFOUND")));
    await expect(lookUp(guard, "example.com")).rejects.toThrow("ENOTFOUND");
  });
});

describe("what the operator allows", () => {
  test.each([
    ["10.0.0.5", "::ffff:10.0.0.5", "10.0.0.6"],
    ["10.1.0.0/16", "10.1.255.255", "10.2.0.0"],
    ["[::1]", "0:0:0:0:0:0:0:1", "127.0.0.1"],
    ["fd00::/16", "fd00::5", "fd01::5"],
    ["0.0.0.0/0", "192.168.0.1", "::1"],
  ])("%s permits %s, but not %s", async (entry, inside, outside) => {
    expect(refusalOf(inside, [entry])).toBeUndefined();
    expect(refusalOf(outside, [entry])).toBeDefined();
    expect(await lookUp(guardWith([entry], [outside, inside]), "db.lan")).toEqual([inside]);
  });

  test("a name permits that name alone, in any case", async () => {
    const guard = guardWith(["DB.lan"], ["10.0.0.1"]);
    expect(await lookUp(guard, "db.LAN.")).toEqual(["10.0.0.1"]);
    for (const other of ["a.db.lan", "adb.lan", "db.lan.example.com"]) {
      await expect(lookUp(guard, other)).rejects.toMatchObject({ code: "forbidden" });
    }
    expect(refusalOf("10.0.0.1", ["db.lan"])).toBeDefined();
  });
});
