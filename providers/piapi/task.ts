import {
  JobFailed,
  type JsonObject,
  Pending,
  path,
  type StoredFile,
  type VendorApi,
} from "@/lib/nodes";
import { isReference, isWebAddress } from "@/providers/_generation/file-values";
import { mapStrings } from "@/providers/_generation/map-strings";
import { reasonOf, type TaskError } from "./errors";
import { addressOf, type Call } from "./upload";

interface Task {
  task_id: string;
  status: string;
  output?: JsonObject | null;
  error?: TaskError;
}

/** Where most models put their results. Some fill two of these with the same address. */
const RESULT_FIELDS = ["image_urls", "image_url", "video", "video_url", "audio_url"];

export async function startTask(
  call: Call & { input: { model: string; taskType: string; options?: JsonObject } },
  fields: JsonObject,
): Promise<{ taskId: string }> {
  const { model, taskType, options = {} } = call.input;
  const more = await mapStrings(options, (text) =>
    isReference(text) || isWebAddress(text) ? addressOf(call, text.trim()) : text,
  );
  const { data } = await call.api.post<{ data: Task }>("api/v1/task", {
    model,
    task_type: taskType,
    input: Object.assign(fields, more),
  });
  return { taskId: data.task_id };
}

export async function pollTask(call: {
  api: VendorApi;
  state: { taskId: string };
}): Promise<Pending | string[]> {
  const { taskId } = call.state;
  const { data } = await call.api.get<{ data: Task }>(path`api/v1/task/${taskId}`);
  const status = data.status.toLowerCase();
  if (status === "failed" || status === "cancelled") {
    const reason = reasonOf(data.error) || "It gave no reason.";
    throw new JobFailed(`PiAPI's task ended as ${status}. ${reason}`);
  }
  if (status !== "completed") return new Pending(status);

  const usual = addressesIn(RESULT_FIELDS.map((field) => data.output?.[field]));
  // The task is paid for, so for any other model a cover too many is better than no result.
  const urls = usual.length > 0 ? usual : addressesIn(data.output);
  if (urls.length > 0) return [...new Set(urls)];
  throw new JobFailed(
    `PiAPI completed task ${taskId}, but gave no link to a file. ` +
      "Do not repeat it: a person can look the task up in PiAPI's workspace.",
  );
}

function addressesIn(value: unknown): string[] {
  if (typeof value === "string") return isWebAddress(value) ? [value] : [];
  return Object.values(value ?? {}).flatMap(addressesIn);
}

export async function storeResults(call: {
  api: VendorApi;
  ready: string[];
}): Promise<StoredFile[]> {
  const stored = [];
  for (const url of call.ready) stored.push(await call.api.download(new URL(url)));
  return stored;
}
