import { expect, test } from "vitest";
import { detectCi } from "./ci";

test.each([
  [{}, false],
  [{ GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: "pull_request" }, true],
  [{ GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: "schedule" }, false],
  [{ GITLAB_CI: "true", CI_MERGE_REQUEST_IID: "7" }, true],
  [{ GITLAB_CI: "true" }, false],
  [{ ATLANTIS_TERRAFORM_VERSION: "1.9.8", PULL_NUM: "7" }, true],
  [{ TF_BUILD: "True", BUILD_REASON: "PullRequest" }, true],
  [{ BUILDKITE: "true", BUILDKITE_PULL_REQUEST: "false" }, false],
  [{ JENKINS_URL: "https://ci.example.com", CHANGE_ID: "7" }, true],
])("%j is a pull request: %s", (env, proposed) => {
  expect(detectCi(env).proposed).toBe(proposed);
});
