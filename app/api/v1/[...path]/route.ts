import { answerWebRequest } from "@/lib/infra/inbound/web-door";
import { services } from "@/lib/server/current";

function serve(request: Request): Promise<Response> {
  return answerWebRequest(services().endpoints.rest, request);
}

export { serve as GET, serve as POST, serve as PUT, serve as PATCH, serve as DELETE };
