/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // `.ci/run` checks the types. A user's first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["@prisma/client", "@prisma/adapter-libsql", "@libsql/client", "libsql"],
  // The optimizer would write into the package.
  images: { unoptimized: true },
  // A link's preview is made by a bot that reads only the head, whatever it calls itself.
  htmlLimitedBots: /.*/,
  experimental: { authInterrupts: true },
  agentRules: false,
};

export default config;
