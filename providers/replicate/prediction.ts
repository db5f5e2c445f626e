import { JobFailed, Pending, path, type TextWindow, type VendorApi } from "@/lib/nodes";

interface Prediction {
  status: string;
  output?: unknown;
  error?: string | null;
  data_removed?: boolean;
}

const UNFINISHED = ["starting", "processing"];

export async function pollPrediction(call: {
  api: VendorApi;
  state: { id: string };
  excerpt(text: string, window: TextWindow): { text: string; cut?: string };
}): Promise<Pending | { output: unknown }> {
  const prediction = await call.api.get<Prediction>(path`predictions/${call.state.id}`);
  const { status, output = null, error } = prediction;
  if (UNFINISHED.includes(status)) return new Pending(status);
  if (status !== "succeeded") {
    // A model's error can be a whole traceback, or repeat its input.
    const { text, cut } = call.excerpt(error || "It gave no reason.", { maxLength: 2000 });
    const reason = cut ? `${text}… (cut)` : text;
    throw new JobFailed(`Replicate's run ended as ${status}. ${reason}`);
  }
  if (prediction.data_removed || output === null) {
    throw new JobFailed(
      "The run succeeded and was paid for, but has no output. Either the model gave none, or " +
        "Replicate has deleted its output, as it does after an hour.",
    );
  }
  return { output };
}
