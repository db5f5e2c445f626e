// All that a provider may import.
export { default as Type, type Static } from "typebox";
export { isSameSecret } from "@/lib/infra/digest";
export { describeError, invalidArguments, PatchbayError } from "@/lib/infra/errors";
export { isJsonObject, type JsonObject, tryParseJson } from "@/lib/infra/json";
export type { OutboundResponse } from "@/lib/infra/outbound/network";
export { MAX_RESPONSE_BYTES, responseTooLarge } from "@/lib/infra/outbound/receive-response";
export { percentEncode } from "@/lib/infra/percent-encode";
export { MIB } from "@/lib/infra/sizes";
export { VERSION } from "@/lib/infra/version";
export { type CallContext, credentialData, withDerivedCredential } from "./call-context";
export { type Changes, clearField, readChanges } from "./clearing";
export { bearerCredential, type CredentialType, defineCredential } from "./credential-type";
export { isDayOrTime } from "./day-or-time";
export { declare } from "./declarations";
export { decodeBytes } from "./decode-bytes";
export { isEmailAddress } from "./email-address";
export { excerptFields, excerptOf, excerptOutput, type TextWindow } from "./excerpt";
export { choice, dictionary, identifier, scalar, secret, textOrJson, token } from "./fields";
export {
  fileField,
  type InputFile,
  type NodeFiles,
  type StoredFile,
  storedFile,
  uploadFields,
  uploadLink,
} from "./files";
export type { FunctionReply, FunctionRequest } from "./function-call";
export { basicToken } from "./http/basic-token";
export { fileIn } from "./http/download";
export type { VendorFailure } from "./http/failure";
export {
  BYTE_RANGE,
  canCarrySecret,
  FRAMING,
  HEADER_NAME,
  HEADER_VALUE,
  METHOD_OVERRIDE,
} from "./http/headers";
export { path, subpath } from "./http/path";
export { formBody, multipartBody, rawBody, relatedBody } from "./http/payload";
export { replyText } from "./http/reply-text";
export { sendRequest } from "./http/send-request";
export { leadsElsewhere } from "./http/typed-url";
export { type VendorApi, vendorApi } from "./http/vendor-api";
export { JobFailed, Pending } from "./job";
export { memoryFile } from "./memory-file";
export { type OAuthVendor, oauth2Credential } from "./oauth2-credential";
export { numberedPage, Page, pageFields, readAllPages, readOffset, unknownCursor } from "./paging";
export { foldName, pickByName, pickNamedOrOnly } from "./pick-by-name";
export { defineProvider, type ToolNode } from "./provider";
export { quoteReply } from "./quote-reply";
export {
  authoritiesOf,
  caCertificateField,
  checkBaseUrl,
  checkHost,
  hostField,
  hostOf,
  portField,
} from "./server-address";
export {
  connectSocket,
  guardedRoute,
  type Route,
  tlsNotOffered,
  unverifiedCertificate,
} from "./socket";
export { splitText } from "./split-text";
export { evenRanges, uploadInParts } from "./upload-in-parts";
export { instantAt, wallClock, zoneName } from "./wall-clock";
export {
  defineWebhook,
  eventsField,
  FROM_A_BOT,
  includeBotsField,
  type Webhook,
  type WebhookEvent,
} from "./webhook";
export {
  hmacSha256,
  requireHeader,
  requireHubSignature,
  requireRecent,
  unverified,
  wrongSignature,
} from "./webhook-proofs";
