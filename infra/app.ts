import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { factlineStack } from './stack.ts';

const app = new App();
factlineStack(app);
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
