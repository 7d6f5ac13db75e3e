export interface CiContext {
  proposed: boolean;
  commit?: string;
  branch?: string;
  ciUrl?: string;
}

type Environment = Record<string, string | undefined>;

/** Each returns what its CI system says of this job, or undefined outside that system. */
const SYSTEMS: ((env: Environment) => CiContext | "" | undefined)[] = [
  (env) =>
    env.ATLANTIS_TERRAFORM_VERSION && {
      proposed: Boolean(env.PULL_NUM),
      commit: env.HEAD_COMMIT,
      branch: env.HEAD_BRANCH_NAME,
      ciUrl: env.PULL_URL,
    },
  (env) =>
    env.GITHUB_ACTIONS && {
      proposed: /^(?:pull_request|merge_group|issue_comment)/.test(env.GITHUB_EVENT_NAME ?? ""),
      commit: env.GITHUB_SHA,
      branch: env.GITHUB_HEAD_REF || env.GITHUB_REF_NAME,
      ciUrl:
        env.GITHUB_SERVER_URL && `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`,
    },
  (env) =>
    env.GITLAB_CI && {
      proposed: Boolean(env.CI_MERGE_REQUEST_IID || env.CI_EXTERNAL_PULL_REQUEST_IID),
      commit: env.CI_COMMIT_SHA,
      branch: env.CI_COMMIT_REF_NAME,
      ciUrl: env.CI_JOB_URL,
    },
  (env) =>
    env.TF_BUILD && {
      proposed: env.BUILD_REASON === "PullRequest",
      commit: env.BUILD_SOURCEVERSION,
      branch: env.SYSTEM_PULLREQUEST_SOURCEBRANCH ?? env.BUILD_SOURCEBRANCHNAME,
    },
  (env) =>
    env.CIRCLECI && {
      proposed: Boolean(env.CIRCLE_PULL_REQUEST),
      commit: env.CIRCLE_SHA1,
      branch: env.CIRCLE_BRANCH,
      ciUrl: env.CIRCLE_BUILD_URL,
    },
  (env) =>
    env.BUILDKITE && {
      proposed: (env.BUILDKITE_PULL_REQUEST ?? "false") !== "false",
      commit: env.BUILDKITE_COMMIT,
      branch: env.BUILDKITE_BRANCH,
      ciUrl: env.BUILDKITE_BUILD_URL,
    },
  (env) =>
    env.BITBUCKET_BUILD_NUMBER && {
      proposed: Boolean(env.BITBUCKET_PR_ID),
      commit: env.BITBUCKET_COMMIT,
      branch: env.BITBUCKET_BRANCH,
    },
  (env) =>
    env.JENKINS_URL && {
      proposed: Boolean(env.CHANGE_ID),
      commit: env.GIT_COMMIT,
      branch: env.CHANGE_BRANCH ?? env.BRANCH_NAME,
      ciUrl: env.BUILD_URL,
    },
];

export function detectCi(env: Environment): CiContext {
  for (const detect of SYSTEMS) {
    const context = detect(env);
    if (context) return context;
  }
  return { proposed: false };
}
