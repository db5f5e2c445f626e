import { chromium } from "@playwright/test";
import { expect, test } from "vitest";
import { findChromium } from "@/scripts/chromium.js";
import { createAdmin, DOORS, startServer } from "@/testing/built-server";
import { onCleanup } from "@/testing/cleanup";
import { freePort } from "@/testing/loopback";
import { register } from "@/testing/oauth-app";
import { OWNER } from "@/testing/owner";
import { scratchStorage } from "@/testing/storage";
import { runAuthorizationScenarios } from "./scenario";

async function signInAndAllow(link: string) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onCleanup(() => browser.close());
  const page = await browser.newPage();
  await page.goto(link);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Allow" }).click();
}

// The redirect address holds 127.0.0.1, which Next must not turn into localhost.
test.for(Object.entries(DOORS))(
  "the authorization scenarios pass through the %s",
  { timeout: 90_000 },
  async ([_door, args]) => {
    const storage = await scratchStorage();
    const { url } = await startServer(storage, args);
    await createAdmin(url, storage);
    const port = await freePort();
    const { body } = await register(url, { redirect_uris: [`http://127.0.0.1:${port}/callback`] });
    const metadata = await fetch(`${url}/.well-known/oauth-protected-resource/system/mcp`);
    const { resource } = await metadata.json();

    const client = { id: body.client_id, port, resource };
    const { output, ...score } = await runAuthorizationScenarios(url, client, signInAndAllow);

    // The metadata, its support for client documents, and the code grant.
    expect(score, output).toEqual({ exitCode: 0, passed: 3 });
  },
);
