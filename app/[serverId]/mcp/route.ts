import { answerWebRequest } from "@/lib/infra/inbound/web-door";
import { services } from "@/lib/server/current";

function serve(request: Request): Promise<Response> {
  return answerWebRequest(services().endpoints.mcp, request);
}

export { serve as POST, serve as GET, serve as DELETE, serve as OPTIONS };
