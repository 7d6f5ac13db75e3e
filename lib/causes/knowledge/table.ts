/**
 * What is known about kinds of field. This is data: the rules ask it questions and hold no names of their own.
 * A pattern is tried on a field's name in snake case, or where it says "trail" on `type:outer.inner.name`.
 * An entry speaks of a kind of field or of documented behaviour, never of one report.
 */
const words = (alternatives: string): RegExp => new RegExp(`(?:^|_)(?:${alternatives.replace(/\s+/g, "")})(?:_|$)`);
const endsIn = (alternatives: string): RegExp => new RegExp(`(?:^|_)(?:${alternatives.replace(/\s+/g, "")})$`);

export const ORDER = {
  /** The order is the meaning. */
  isMeaning:
    /^ordered_|(?:^|_)(?:commands?|cmd|args|argv|arguments|entry_?point|order|order_by|search_path|run_list|runcmd|bootcmd)$/,

  /** Trails where the order is the meaning: the stages of a pipeline, and the key columns of an index. */
  isMeaningAt: /(?:pipeline|workflow|build)\w*:(?:\w+\.)*(?:stage|step)s?$|_index:(?:field|column|key)s?$/,

  /** In a list of rules the first match wins, so it matters whether one that allows comes before one that denies. */
  rules: endsIn("rules?"),
  allows: /^(?:allow|accept|permit|pass|skip)$/i,
  denies: /^(?:deny|drop|block|reject)$/i,

  /** The order often decides something: the first match wins, the first server is asked, the first is the primary. */
  mayMatter: words(`rules?|entry|entries|acls?|routes?|matchers?|filters?|conditions?|behaviou?rs?|resolvers?|
    name_?servers?|dns|forwarders?|upstreams?|search(?:es)?|stages?|steps?|phases?|pipelines?|processors?|transforms?|
    transformations?|middlewares?|plugins?|handlers?|chains?|layers?|fields?|columns?|schema|keys|sort|partition|
    partitioning|clustering|ciphers?|suites?|protocols|priority|priorities|precedence|preferences?|preferred|fallbacks?|
    failover|sequence|rotation|escalation|network_interfaces?|nics?|init_containers?|env|env_from|path|paths|scripts?|
    inline|widgets?|panels?|mirrors?|default_pools?`),

  /** Trails where later elements override earlier ones, or people take turns. */
  mayMatterAt:
    /^helm_\w+:(?:values|set\w*)$|(?:schedule|rotation|escalation)\w*:.*(?:users|participants|members|targets?)$|_group\.members?$/,

  /** Lists of plain values that every API treats as a set. */
  isFreeForScalars:
    endsIn(`security_groups?|security_group_ids|subnets|subnet_ids|availability_zones|tags|labels|scopes|
    permissions|privileges|grants|capabilities|cidrs|cidr_blocks|ip_ranges|source_ranges|alternative_names|
    allowed_(?:methods|origins|headers|ips|cidrs|domains)|event_types|events|verbs|api_groups|enabled?_\\w+s`),

  /** Everyone on such a list gets the same message. */
  recipients: endsIn("notify|notify_list|emails?|email_addresses|recipients|subscribers"),

  /** ECS keeps these as maps and returns them in any order. */
  isFreeAt: /^aws_(?:ecs|batch)_\w+:container_\w+\.(?:environment|secrets)$/,

  /** An element with a field of its own for its rank does not get that rank from its position. */
  rank: /^(?:priority|precedence|order|sequence|rule_(?:no|number))$/,
};

export const TEXT = {
  /** Maps whose keys and values belong to the user. An API has no reason to respell or fill them. */
  freeFormMap: endsIn(
    "tags|tags_all|labels|annotations|variables|env|environment|env_vars|app_settings|data|string_data",
  ),

  /** Any change in such an argument is there to trigger something, whatever it means. */
  trigger: /^(?:triggers|triggers_replace|keepers)$/,

  /** Text that is used byte for byte. */
  exact: words(`password|passphrase|secret|token|key|path|prefix|suffix|pattern|regexp?|expression|command|args|
    filename|delimiter|separator|salt|branch|ref`),

  /** Text in which even a line end or a slash counts. */
  affix: words("prefix|suffix|delimiter|separator|terminator"),

  /** Free text, which only looks like a number or a duration. */
  literal: endsIn("name|branch|ref|label|title|description|comment|id|key|path"),

  query: words("query|statement|sql|expression|filter|definition"),

  /** Fields that take one of a few fixed words. */
  keyword: endsIn(
    "type|mode|protocol|action|effect|policy|direction|method|tier|status|state|level|severity|scheme|format|algorithm",
  ),

  dnsName: words(
    "name|names|host|hostname|hosts|domain|domains|fqdn|cname|dns|zone|target|content|records?|rrdatas?|exchange|alias|aliases|servers?|value|data|endpoint",
  ),
  hostOnly: words("host|hostname|hosts|domain|domains|fqdn|cname|dns|name_?servers?"),
  dnsType: words("dns|route53|record|recordset|rrset|zone|domain"),

  duration: words(
    "ttl|timeout|interval|period|duration|delay|lifetime|expiry|expiration|age|retention|window|frequency|seconds|deadline|wait|for",
  ),
  otherTimeUnit: words("ms|millis|milliseconds|minutes?|mins?|hours?|days?|weeks?|months?"),
  quantity: words("cpu|memory|storage|size|limits?|requests?|capacity|quota|hard|resources"),
  kubernetes: words("kubernetes|kubectl|k8s|helm"),
  kubernetesQuantities: /^(?:limits|requests|hard)$/,
  amount: words("amount|price|cost|threshold|ratio|rate|percent|percentage|weight|factor|limit|budget|target"),
  version: words("version|release|runtime|tag|image|revision|engine|chart"),
  dataType: endsIn("type"),
};

export const STAND_IN = {
  /** Stands for every member of something. */
  everything: /^(?:\*|all|any|everything|all[ _-]\w+|\*[.:/]\*)$/i,

  /** Stands for whatever is newest, or for what the service picks. */
  floating:
    /^\$?(?:latest|current|newest|stable|default|auto|automatic|any|recommended)$|[:/@_-](?:latest|auto|default)$|(?:^|\/)family\/[\w-]+$|(?:^|:)alias\/[\w/-]+$/i,
};

export const ROLE = {
  /** Names that are computed nearly everywhere. They count only where there is no configuration to look at. */
  computed:
    /^(?:id|u?uid|urn|etag|fingerprint|self_link|revision|generation|resource_version|(?:qualified_|invoke_|qualified_invoke_)?arn|arn_without_revision|unique_id|owner_id|tags_all|(?:effective|terraform)_(?:labels|annotations)|label_fingerprint|(?:last_)?(?:created?|creation|updated?|modified)(?:_(?:at|on|time|date|timestamp))?)$/,

  /** Tells one element from its siblings. */
  identity: endsIn("id|uid|uuid|guid|arn|urn|self_link|name|ref"),
  label: endsIn("name|label|title"),

  /** What a provider adds to the name of a collection for its merged copy, as in `tags_all`. */
  mergedCopy: /^(?:all|effective|merged|combined|computed|resolved|applied|terraform|full|final)$/,

  /** Turning one of these off is too grave to be taken for a default. */
  guard: words("protection|protected|termination|encrypted|encryption|kms|mfa|lock|locked|backup|https|tls|ssl"),

  /** What an API will not read back. */
  secret: words(
    "password|passwd|passphrase|secrets?|token|credentials?|private_key|api_key|access_key|auth_key|shared_key|psk|connection_string",
  ),

  /** Data sources that issue a new short-lived credential at every read. */
  tokenIssuer: endsIn("(?:authorization|access|id|session)_token|cluster_auth|client_config|access_credentials"),

  /** Resources that exist only to put one thing into another. */
  association: endsIn("member|membership|attachment|association|assignment|binding"),

  /** A time that records when something was done, as opposed to when it should be. */
  stamp: words("updated?|modified|created?|creation|deployed|built|build|generated|touched|timestamp|last|restarted"),

  /** Keys that a controller or a cloud puts on objects that it does not own. By convention they have a prefix. */
  controllerKey:
    /^(?:[\w-]+\.)+[a-z]{2,}\/|^(?:aws|eks|ecs|elasticbeanstalk|cloudformation):|^(?:hidden-|goog-|Amazon[A-Z]|Oracle-Tags\.)/,

  /** What an autoscaler adjusts, and the signs that there is one. */
  scaled:
    /^(?:desired_(?:count|capacity|size)|replicas|(?:node|instance|worker)_count|(?:read|write)_capacity|instance_size|target_size|num_workers)$/,
  scaler: /auto_?scal|^scaling_config$|^min_(?:size|count)$/,

  /** Blocks that by convention appear at most once and are lists, so that `[0]` reaches into them. */
  singleBlock: endsIn(
    "metadata|spec|template|environment|config|configuration|settings|options|params|parameters|policy|profile|properties|boot_disk|resources|versioning|specs",
  ),
};
