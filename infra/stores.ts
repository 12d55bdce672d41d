import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, type IGrantable } from 'aws-cdk-lib/aws-iam';
import { BlockPublicAccess, Bucket, BucketEncryption, type CfnBucket, type IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import type { Kind, Storage } from '../shared/stores/aws/layout.ts';

const PRIVATE = {
  blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
  encryption: BucketEncryption.S3_MANAGED,
  enforceSSL: true,
  removalPolicy: RemovalPolicy.RETAIN,
};
const ABANDONED_UPLOADS = { abortIncompleteMultipartUploadAfter: Duration.days(3) };

/** The deployment's storage, all of which outlives `cdk destroy`. */
export class Stores extends Construct {
  readonly bucket: Bucket;
  /** Apart from the other, so that a run's thousands of small files make no events and no versions. */
  readonly scratchBucket: Bucket;
  readonly table: Table;
  readonly names: Storage;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.bucket = new Bucket(this, 'Bucket', {
      ...PRIVATE,
      versioned: true,
      lifecycleRules: [
        { ...ABANDONED_UPLOADS, noncurrentVersionExpiration: Duration.days(90), expiredObjectDeleteMarker: true },
      ],
    });
    // The bucket's own `eventBridgeEnabled` would deploy a Lambda that may change the notifications of any bucket.
    (this.bucket.node.defaultChild as CfnBucket).notificationConfiguration = {
      eventBridgeConfiguration: { eventBridgeEnabled: true },
    };
    this.scratchBucket = new Bucket(this, 'Scratch', {
      ...PRIVATE,
      lifecycleRules: [{ ...ABANDONED_UPLOADS, expiration: Duration.days(3) }],
    });
    this.table = new Table(this, 'Table', {
      partitionKey: { name: 'pk', type: AttributeType.STRING },
      sortKey: { name: 'sk', type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      removalPolicy: RemovalPolicy.RETAIN,
    });
    this.names = {
      bucket: this.bucket.bucketName,
      scratchBucket: this.scratchBucket.bucketName,
      table: this.table.tableName,
    };
    Validations.of(this).acknowledge({
      id: 'AwsSolutions-S1',
      reason: 'Access logs would keep the names of deleted sources. CloudTrail data events can be added on the bucket.',
    });
  }

  /** `partitions` are patterns of partition keys. */
  allowItems(grantee: IGrantable, actions: string[], partitions: `${Kind}/${string}`[]): void {
    allow(grantee, 'dynamodb', actions, [this.table.tableArn], {
      'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': partitions },
    });
  }
}

export function allowObjects(grantee: IGrantable, actions: string[], bucket: IBucket, prefixes: string[]): void {
  const resources = prefixes.map((prefix) => bucket.arnForObjects(`${prefix}*`));
  allow(grantee, 's3', actions, resources);
}

export function allow(
  grantee: IGrantable,
  service: string,
  actions: string[],
  resources: string[],
  conditions?: Record<string, unknown>,
): void {
  const statement = { actions: actions.map((action) => `${service}:${action}`), resources, conditions };
  grantee.grantPrincipal.addToPrincipalPolicy(new PolicyStatement(statement));
}
