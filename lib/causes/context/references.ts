import { INSTANCE_KEY, joinSegments, parseAddress, segmentsOf, withoutKeys, type Segment } from "@/lib/model/address";
import { addTo, cached } from "@/lib/model/collections";
import type { Path, Step } from "@/lib/model/path";
import { referencesOf, type Body, type Change, type Configuration, type Expression } from "@/lib/model/plan";
import type { Maybe } from "@/lib/model/value";

/** An attribute of some resources that act in this plan. An empty path is the whole resource. */
export interface Target {
  changes: Change[];
  path: Path;
}

export interface Traced {
  targets: Target[];
  /** The configuration block of each resource referred to, whether it acts or not. */
  blocks: Set<string>;
  /** Each reference on the way, with the constant that it stands for where it is a variable's. */
  inputs: Map<string, Maybe>;
  /** A local value, which the plan does not record, or something else that cannot be followed. */
  hasDeadEnd: boolean;
  /** Some step on the way drew on several references, so a target may feed only a part that is not used here. */
  isMixed: boolean;
}

interface Scope {
  module: string;
  key: string;
  repeatsOver: string[];
}

/** Follows references through variables and module outputs to the resources that they end at. */
export class References {
  /** Acting resources by instance address, by address without their own key, and by configuration block. */
  private readonly byAddress = new Map<string, Change[]>();
  private readonly byResource = new Map<string, Change[]>();
  private readonly byBlock = new Map<string, Change[]>();
  private readonly byModule = new Map<string, Change[]>();

  constructor(
    private readonly configuration: Configuration,
    private readonly acting: Change[],
  ) {
    if (configuration.resources.size === 0 && configuration.outputs.size === 0) return;
    for (const change of acting) {
      if (change.deposed || change.mode === "output") continue;
      const { address } = change;
      addTo(this.byAddress, address, change);
      addTo(this.byResource, address.slice(0, address.length - parseAddress(address).key.length), change);
      addTo(this.byBlock, withoutKeys(address), change);
    }
  }

  actingIn(block: string): Change[] {
    return this.byBlock.get(block) ?? [];
  }

  bodyOf(address: string): Body | undefined {
    return this.configuration.resources.get(withoutKeys(address))?.body;
  }

  expressionOfOutput(address: string): Expression | undefined {
    return this.configuration.outputs.get(address);
  }

  trace(from: string, references: string[]): Traced {
    const traced: Traced = { targets: [], blocks: new Set(), inputs: new Map(), hasDeadEnd: false, isMixed: false };
    if (references.length > 0) this.follow(this.scopeOf(from), references, traced);
    return traced;
  }

  /** Everything that a resource waits for: its arguments, its `depends_on`, and that of the modules around it. */
  traceDependencies(address: string): Traced {
    const config = this.configuration.resources.get(withoutKeys(address));
    const traced = this.trace(
      address,
      config ? [...referencesOf({ kind: "block", body: config.body }), ...config.dependsOn] : [],
    );
    for (let { module } = parseAddress(address); module !== ""; module = parentOf(module)) {
      const dependsOn = this.configuration.moduleDependsOn.get(withoutKeys(module).slice(0, -1)) ?? [];
      this.follow({ module: parentOf(module), key: "", repeatsOver: [] }, dependsOn, traced);
    }
    return traced;
  }

  private scopeOf(address: string): Scope {
    const { module, key } = parseAddress(address);
    return { module, key, repeatsOver: this.configuration.resources.get(withoutKeys(address))?.repeatsOver ?? [] };
  }

  private follow(scope: Scope, references: string[], traced: Traced): void {
    const specific = withoutPrefixes(references);
    traced.isMixed ||= specific.length > 1 && traced.inputs.size > 0;
    for (const reference of specific) {
      if (traced.inputs.has(scope.module + reference)) continue;
      traced.inputs.set(scope.module + reference, undefined);
      const segments = segmentsOf(reference);
      const through = (module: string, expression: Expression | undefined): void => {
        if (expression) this.follow({ module, key: scope.key, repeatsOver: [] }, referencesOf(expression), traced);
      };
      const [first, second, third] = segments;
      if (!first || !second || ["count", "path", "terraform", "self"].includes(first.name)) continue;

      if (first.name === "local") traced.hasDeadEnd = true;
      else if (first.name === "each") this.follow(scope, second.name === "value" ? scope.repeatsOver : [], traced);
      else if (first.name === "var") {
        const given = this.configuration.arguments.get(`${withoutKeys(scope.module)}var.${second.name}`);
        if (given?.kind === "value") traced.inputs.set(scope.module + reference, given.constant);
        through(parentOf(scope.module), given);
      } else if (first.name === "module") {
        const callee = `${scope.module}module.${second.name}${second.key}.`;
        const output = third && this.configuration.outputs.get(`${withoutKeys(callee)}output.${third.name}`);
        if (output) through(callee, output);
        else this.addModule(withoutKeys(callee), traced);
      } else this.addResource(scope, segments, traced);
    }
  }

  private addModule(prefix: string, traced: Traced): void {
    const changes = cached(this.byModule, prefix, () =>
      this.acting.filter(({ address }) => withoutKeys(address).startsWith(prefix)),
    );
    traced.blocks.add(prefix);
    if (changes.length > 0) traced.targets.push({ changes, path: [] });
  }

  private addResource(scope: Scope, segments: Segment[], traced: Traced): void {
    const length = ["data", "ephemeral"].includes(segments[0]?.name ?? "") ? 3 : 2;
    const address = scope.module + joinSegments(segments.slice(0, length));
    const block = withoutKeys(address);
    traced.blocks.add(block);
    // A reference into a module with several instances does not say which, and then all of them count.
    const isInOwnModule =
      this.byResource.has(address) || this.byAddress.has(address) || !this.mayLackModuleKey(scope.module, block);
    const changes = isInOwnModule
      ? (this.byAddress.get(address) ?? this.byResource.get(address))
      : this.byBlock.get(block);
    if (changes) traced.targets.push({ changes, path: segments.slice(length).flatMap(stepsOf) });
  }

  private mayLackModuleKey(module: string, block: string): boolean {
    const [sample] = this.byBlock.get(block) ?? [];
    const keyCount = (text: string): number => text.match(INSTANCE_KEY)?.length ?? 0;
    return sample !== undefined && keyCount(parseAddress(sample.address).module) > keyCount(module);
  }
}

function parentOf(module: string): string {
  const segments = segmentsOf(module).slice(0, -2);
  return segments.length === 0 ? "" : `${joinSegments(segments)}.`;
}

/** Terraform follows `a.b.id` with `a.b`. Only the first says which attribute is meant. */
function withoutPrefixes(references: string[]): string[] {
  const specific = references.filter((reference, at) => {
    const previous = references[at - 1] ?? "";
    return !previous.startsWith(`${reference}.`) && !previous.startsWith(`${reference}[`);
  });
  return [...new Set(specific)];
}

function stepsOf({ name, key }: Segment): Step[] {
  const keys = (key.match(INSTANCE_KEY) ?? []).map((text) =>
    text.startsWith('["') ? text.slice(2, -2) : Number(text.slice(1, -1)),
  );
  return [name, ...keys];
}
