import { defineProvider } from "@/lib/nodes";

export const system = defineProvider({
  id: "system",
  name: "System",
  description: "Small tools that need no account.",
  credentials: [],
  connect: () => undefined,
});
