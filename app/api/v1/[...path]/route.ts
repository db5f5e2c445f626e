import { signedInUserId } from "@/app/_auth/session";
import { answerWebRequest } from "@/lib/infra/inbound/web-door";
import { services } from "@/lib/server/current";

function serve(request: Request): Promise<Response> {
  const { rest } = services().endpoints;
  return answerWebRequest((incoming) => rest(incoming, signedInUserId), request);
}

export { serve as GET, serve as POST, serve as PUT, serve as PATCH, serve as DELETE };
