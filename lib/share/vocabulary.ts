const list = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that name nobody. Anonymizing replaces every other word, so a name that no rule recognises is still hidden. */
export const PLAIN_WORDS = list(`
  a all an and any are as at auto by default false for from in is it latest no none not null of off on or the to true with yes
  sensitive hidden printed known after apply
  arn aws amazonaws azure microsoft google googleapis gserviceaccount com net org io dev internal local test example www http https
  subscriptions resourcegroups providers projects locations zones regions global folders organizations versions
  iam sts ec2 ecs ecr eks rds sns sqs kms ssm acm s3 lambda logs events dynamodb route53 cloudfront secretsmanager elasticloadbalancing
  compute network storage role policy user root group key alias function cluster service task definition table instance image images family
  vpc sg sgr subnet rtb igw nat eni ami vol snap i acl nic eth
  tcp udp icmp allow deny accept drop block permit skip pass ingress egress inbound outbound enabled disabled active get head post put delete
  read write only name value type bin sh bash env export echo json yaml yml xml zip txt sha256 ssh rsa ed25519
`);

/** Fields whose value is one of a few fixed words. */
export const SETTING_FIELD =
  /(?:^|_)(?:type|mode|protocol|action|actions|effect|status|state|runtime|engine|format|algorithm|class|tier|direction|method|methods|permission|permissions|privileges|rule|level|severity|scheme|kind|sku|unit|architectures?|api_version)$/;

/** Fields whose value is a name, which is then hidden wherever else it appears. */
export const NAME_FIELD =
  /(?:^|_)(?:name|names|id|identifier|bucket|family|project|namespace|title|owner|team|alias|username|user)$/;

/** Whole values that identify nothing. */
export const PLAIN_VALUE = new RegExp(
  `^(?:${[
    String.raw`[+-]?\d{1,7}(?:\.\d+)?(?:[a-zA-Z]{1,2}|%)?`,
    String.raw`(?:\d{1,7}(?:\.\d+)?(?:ms|[smhdw]))+`,
    String.raw`P[\dYMWD]*(?:T[\d.HMS]+)?`,
    String.raw`v?\d{1,3}\.\d{1,3}(?:\.\d{1,3})?(?:-[a-z]{1,8}\.?\d{0,3})?`,
    String.raw`\d{4}-\d\d-\d\d(?:[T ][\d:.]+(?:Z|[+-][\d:]+)?)?`,
    String.raw`\d\d?:\d\d(?::\d\d)?`,
    String.raw`[a-z]\d[a-z]{0,3}\.(?:nano|micro|small|medium|\d{0,2}x?large)`,
    String.raw`0\.0\.0\.0(?:/0)?|::/0`,
  ].join("|")})$`,
);

/** Kept wherever they stand: cloud regions, and the fixed parts of Azure's ids. */
export const PLAIN_PHRASE = String.raw`\b(?:us|eu|ap|sa|ca|me|af|il|europe|asia)-(?:gov-)?(?:north|south|east|west|central){1,2}-?\d(?:-?[a-f])?\b|Microsoft\.[A-Z]\w+/[a-z][A-Za-z]+`;
