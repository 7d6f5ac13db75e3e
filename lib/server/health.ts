import { ping } from "@/lib/store/client";

export async function checkHealth(): Promise<{ status: "ok" }> {
  await ping();
  return { status: "ok" };
}
