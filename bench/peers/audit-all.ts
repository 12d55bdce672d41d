import { audit, type AuditOutcome } from '../../shared/api/audit.ts';
import type { MemoryBundle } from '../../shared/sources/open-bundle.ts';
import { pageTexts, readMaterial } from '../baselines/material.ts';
import { counted, type Traffic } from '../experiments/counting-proxy.ts';
import { bodyOf } from '../experiments/report-body.ts';
import { settingsFor, upstreamOf, type Server } from '../experiments/servers.ts';
import type { Peer, Sample, Verdicts } from './peer.ts';
import { startScriptedServer } from './scripted-server.ts';

interface Job {
  markdown: string;
  bundle: string | MemoryBundle;
}

export interface Audits {
  ours: { result: AuditOutcome; traffic: Traffic };
  peers: { name: string; result: Verdicts; traffic: Traffic }[];
}

/** Our audit without recall, and each peer's, behind a counting proxy each. With no real model, a scripted one answers. */
export async function auditAll(job: Job, peers: Peer[], real: Server | undefined): Promise<Audits> {
  if (!real) {
    const scripted = await startScriptedServer(job.markdown);
    return auditAll(job, peers, { model: 'stand-in', baseUrl: scripted.baseUrl }).finally(() => scripted.close());
  }
  const sample = await sampleOf(job);
  const upstream = upstreamOf(real);
  const apiKey = process.env.OPENAI_API_KEY || 'none';
  const [ours, ...theirs] = await Promise.all([
    counted(upstream, (baseUrl) =>
      audit({ markdown: job.markdown }, { ...settingsFor({ ...real, baseUrl }), sources: job.bundle, recall: false }),
    ),
    ...peers.map(async (peer) => ({
      name: peer.name,
      ...(await counted(upstream, (baseUrl) => peer.faithfulness(sample, { model: real.model, baseUrl, apiKey }))),
    })),
  ]);
  return { ours, peers: theirs };
}

/** The peers have no use for citations, so they neither pay for the reference list nor mistake it for claims. */
async function sampleOf({ markdown, bundle }: Job): Promise<Sample> {
  const { task, sources } = await readMaterial(bundle);
  const texts = pageTexts(sources);
  return {
    question: task,
    answer: bodyOf(markdown),
    contexts: sources.map(({ id, title }) => `${title}\n${texts.get(id)}`),
  };
}
