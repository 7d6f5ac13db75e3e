import { expect, test } from "vitest";
import { settingsFor } from "@/testing/store";
import { Slots } from "../analysis/slots";
import { loggedPath } from "./front";
import { refusalOf } from "./guard";
import { RateLimiter } from "./rate-limit";

const LOCAL = settingsFor("");
const TEAM = { ...LOCAL, publicUrl: "https://plansift.example.com" };

test.each([
  [LOCAL, { host: "localhost:3000" }, true],
  [LOCAL, { host: "[::1]:3000", origin: "http://[::1]:3000" }, true],
  [LOCAL, { host: "example.com:3000" }, false],
  [LOCAL, { host: "127.0.0.1.example.com" }, false],
  [LOCAL, { host: "localhost:3000", origin: "http://localhost:8080" }, false],
  [LOCAL, { host: "localhost:3000", origin: "null" }, false],
  [LOCAL, { host: "localhost:3000", "x-forwarded-for": "192.0.2.1" }, false],
  [TEAM, { host: "127.0.0.1:3000", origin: TEAM.publicUrl, "x-forwarded-for": "192.0.2.1" }, true],
  [TEAM, { host: "plansift.example.com", origin: "https://example.com" }, false],
])("the guard: %# %j", (settings, headers, isLetIn) => {
  expect(refusalOf(headers, settings) === undefined).toBe(isLetIn);
});

test.each([
  ["/api/auth/sign-in/email", 60],
  ["/s/abc", 600],
  ["/api/v1/runs", 1200],
])("%s allows %d requests a minute from one address", (path, limit) => {
  const limiter = new RateLimiter();
  const refusals = Array.from({ length: limit + 1 }, () => limiter.check("POST", path, "a", 1000)).filter(Boolean);
  expect(refusals).toMatchObject([{ status: 429, retryAfterSeconds: 60 }]);
  expect([limiter.check("POST", path, "b", 1000), limiter.check("POST", path, "a", 61_000)]).toEqual([
    undefined,
    undefined,
  ]);
});

test("tokens are not logged", () => {
  expect(["/s/short", "/join/x/y", `/S/${"a".repeat(43)}`, "/runs/abc"].map(loggedPath)).toEqual([
    "/s/:token",
    "/join/:token",
    "/S/:token",
    "/runs/abc",
  ]);
});

test("an upload waits briefly for a slot, and is then turned away", async () => {
  const slots = new Slots(1, 20);
  expect(await slots.acquire()).toBe(true);
  const waiting = [slots.acquire(), slots.acquire()];
  slots.release();
  expect(await Promise.all(waiting)).toEqual([true, false]);
});
