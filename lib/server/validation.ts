import { z } from "zod";
import type { Paged } from "@/lib/report/review";
import { badRequest } from "./http-error";

/** The input, or a 400 that names each field at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw badRequest(
    result.error.issues
      .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
      .join("; "),
  );
}

export const stackName = z
  .string()
  .trim()
  .max(200)
  .regex(
    /^\w[\w.@+-]*(?:\/\w[\w.@+-]*)*$/,
    'a stack\'s name has letters, digits and _ . @ + -, in parts joined by "/", such as prod/network',
  );

/** Only these are ever made into links. */
export const webUrl = z
  .url({ protocol: /^https?$/ })
  .max(2000)
  .transform((url) => new URL(url).href);

export const pageNumber = z.coerce.number().int().min(1).max(1_000_000).default(1);
export const shortText = z.string().trim().max(200).optional();
export const wholeNumber = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31);

export async function paged<T>(
  page: number,
  pageSize: number,
  read: (take: number, skip: number) => Promise<{ total: number; rows: T[] }>,
): Promise<Paged<T>> {
  return { page, pageSize, ...(await read(pageSize, (page - 1) * pageSize)) };
}
