import { readConfig } from "@/lib/infra/config";
import { createServices, type Services } from "@/lib/server/services";

/** Opens the services for the length of one command. */
export async function withServices<Result>(
  use: (services: Services) => Promise<Result>,
): Promise<Result> {
  const services = await createServices(readConfig(process.env));
  return use(services).finally(services.close);
}
