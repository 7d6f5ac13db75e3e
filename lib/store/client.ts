import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { PrismaClient, type Prisma } from "./generated/client";

export const BUSY_TIMEOUT_MS = 5000;

/** Replaying a stack's whole history happens in one transaction. */
const TRANSACTION_LIMITS = { maxWait: 600_000, timeout: 600_000 };

type Client = ReturnType<PrismaLibSql["createClient"]>;

/**
 * The stock adapter opens a connection for each transaction and never closes it. This one keeps to one connection,
 * which is safe because the adapter holds its mutex for the whole of a transaction.
 */
class OneConnection extends PrismaLibSql {
  override createClient(config: Parameters<PrismaLibSql["createClient"]>[0]): Client {
    const client = super.createClient(config);
    const raw = client.execute.bind(client);
    const execute = async (statement: Parameters<typeof raw>[0]): ReturnType<typeof raw> => {
      try {
        return await raw(statement);
      } catch (error) {
        // After a busy timeout the connection stays stuck.
        if ((error as { code?: string }).code === "SQLITE_BUSY") client.reconnect();
        throw error;
      }
    };
    // A full disk rolls back by itself, and then there is no transaction left to end.
    const rollback = (): Promise<unknown> => raw("ROLLBACK").catch(() => undefined);
    const commit = (): Promise<unknown> =>
      execute("COMMIT").catch((error) => rollback().then(() => Promise.reject(error)));
    const transaction = async (): Promise<unknown> => {
      await execute("BEGIN IMMEDIATE");
      return { execute: raw, commit, rollback };
    };
    return Object.assign(client, { execute, transaction });
  }
}

interface Connection {
  client: PrismaClient;
  transaction: AsyncLocalStorage<Prisma.TransactionClient>;
}

// The command line and each of Next's bundles have their own copy of this module, and must share one connection.
const shared = globalThis as { plansiftConnection?: Connection };

export function connect(file: string): void {
  const url = `file:${file.replace(/[%?#]/g, encodeURIComponent)}`;
  const adapter = new OneConnection({ url, timeout: BUSY_TIMEOUT_MS });
  shared.plansiftConnection = {
    client: new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS }),
    transaction: new AsyncLocalStorage(),
  };
}

export async function disconnect(): Promise<void> {
  await shared.plansiftConnection?.client.$disconnect();
  shared.plansiftConnection = undefined;
}

export function connection(): Connection {
  if (!shared.plansiftConnection) throw new Error("The database is not open.");
  return shared.plansiftConnection;
}

/** The open transaction, if the caller is within one. Using the plain client there would wait for ever. */
export const db = (): Prisma.TransactionClient => connection().transaction.getStore() ?? connection().client;

/** Everything that `work` stores is stored, or none of it. */
export function atomically<T>(work: () => Promise<T>): Promise<T> {
  const { client, transaction } = connection();
  return transaction.getStore() ? work() : client.$transaction((open) => transaction.run(open, work));
}

export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error && /disk is full|SQLITE_FULL|SQLITE_IOERR|disk I\/O error|ENOSPC/.test(error.message);

export async function ping(): Promise<void> {
  await db().$queryRaw`SELECT 1`;
}
