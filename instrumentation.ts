import { isBooted } from "@/lib/server/current";

/** Under `next dev` and `next start`, this is where Patchbay starts. `patchbay start` already has. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs" && !isBooted()) {
    const { boot, exitWith, printSetupLink } = await import("@/lib/server/boot");
    await boot().then(printSetupLink, exitWith);
  }
}
