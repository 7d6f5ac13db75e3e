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
  app application api db database environment owner team project managed terraform cost center created updated deployed
  date time version url host port log level region
`);

/** Also with a small number at its end, as in `nic0`. */
export function isPlainWord(word: string): boolean {
  const lower = word.toLowerCase();
  return /^\d{1,5}$|^v\d\d?$/.test(word) || PLAIN_WORDS.has(lower) || PLAIN_WORDS.has(lower.replace(/\d\d?$/, ""));
}

/** Fields whose value is one of a few fixed words. */
const SETTING_FIELD =
  /(?:^|_)(?:type|mode|protocol|action|actions|effect|status|state|runtime|engine|format|algorithm|tier|direction|method|methods|permission|permissions|privileges|level|severity|scheme|kind|sku|architectures?|api_version)$/;

/** Fields that hold a fixed word in one resource, and a name in another. */
const SETTING_OR_NAME_FIELD = /(?:^|_)(?:class|rule|unit)$/;

export const isKeyword = (text: string, field: string): boolean =>
  SETTING_FIELD.test(field)
    ? /^[A-Za-z][A-Za-z_]{0,39}\d{0,3}$/.test(text)
    : SETTING_OR_NAME_FIELD.test(field) && /^[A-Z][A-Z_]{0,39}$/.test(text);

/** Maps whose keys the user chooses. */
export const USERS_MAP =
  /(?:^|_)(?:tags|labels|variables|annotations|env|users|members|accounts|teams|groups)(?:_all)?$/;

/** An amount is small or round, as a number of seconds or bytes is. An id seldom is either. */
export function isIdentifyingNumber(digits: string, field: string): boolean {
  if (!/^\d{4,}$/.test(digits)) return false;
  if (digits.length >= 10 || NAME_FIELD.test(field) || /(?:^|_)(?:ids|number|account)$/.test(field)) return true;
  return digits.length >= 6 && !digits.endsWith("00") && !Number.isInteger(Math.log2(Number(digits)));
}

/** Fields whose value is a name, which is then hidden wherever else it appears. */
export const NAME_FIELD =
  /(?:^|_)(?:name|names|id|identifier|bucket|family|project|namespace|title|owner|team|alias|username|user)$/;

const PLAIN_VALUE = new RegExp(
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

/** Such as `s3:GetObject` or `aws:SourceArn`. Outside a list of actions, `user:Alice` has the same shape. */
const IAM_WORD = /^([a-z][a-z\d-]+):[A-Z*][A-Za-z*]*$/;
const IAM_PREFIXES = list("aws iam sts s3 ec2 ecs ecr eks rds sns sqs kms ssm lambda logs dynamodb secretsmanager");

/** Whether a whole value identifies nothing. */
export function isPlainValue(text: string, field: string): boolean {
  const [, prefix] = IAM_WORD.exec(text) ?? [];
  if (prefix) return IAM_PREFIXES.has(prefix) || /(?:^|_)actions?$/.test(field);
  return text.length < 64 && PLAIN_VALUE.test(text) && !isIdentifyingNumber(text, field);
}

/** Kept wherever they stand: cloud regions, and the fixed parts of Azure's ids. */
export const PLAIN_PHRASE = String.raw`\b(?:us|eu|ap|sa|ca|me|af|il|europe|asia)-(?:gov-)?(?:north|south|east|west|central){1,2}-?\d(?:-?[a-f])?\b|Microsoft\.[A-Z]\w+/[a-z][A-Za-z]+`;
