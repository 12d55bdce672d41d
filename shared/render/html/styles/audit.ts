/** Each verdict has its own kind of underline as well as its colour and symbol. */
export const AUDIT_STYLES = `
.outcome { margin: 0 0 0.9rem; font-size: 1.125rem; }
.bar { display: block; width: 100%; height: 0.55rem; border-radius: 3px; background: var(--rule); }
header .bar { height: 0.9rem; }
.bar rect { fill: var(--tone); }
header .bar rect { stroke: var(--paper); stroke-width: 1.5px; vector-effect: non-scaling-stroke; }
.key { display: flex; flex-wrap: wrap; gap: 0.4rem 1.1rem; margin: 0.8rem 0 0; padding: 0; list-style: none; }
.metrics { margin: 0.3rem 0 1.2rem; padding: 0; list-style: none; }
.metrics li { display: grid; grid-template-columns: minmax(0, 1.3fr) minmax(0, 1fr) 3.6rem; column-gap: 0.8rem; align-items: center; padding-block: 0.35rem; }
.metrics strong { font-weight: 600; }
.metrics small { grid-column: 1 / -1; }
.rate { font-variant-numeric: tabular-nums; text-align: end; }

.terms { color: var(--muted); font-size: 0.8125rem; }
.terms dt { margin-top: 0.5rem; font-weight: 600; }
.terms dd { margin: 0; }
.key + .key { font-size: 0.8125rem; }

.rank { min-width: 1.2em; font-size: 0.9375rem; }
.grave { background: var(--bad); color: var(--paper); }
.rival { font-weight: 600; }
.onward { display: flex; justify-content: space-between; align-items: baseline; gap: 1rem; margin: 0.4rem 0; font-size: 0.8125rem; }
#review li { scroll-margin-block: 1rem; }
#opinions .spaced > li { padding-block: 0.2rem; }
.spaced { margin: 0; }
.spaced > li { padding-block: 1rem 1.2rem; }
#omissions .spaced > li { padding-block: 0 0.4rem; border: 0; }
.more > summary { color: var(--accent); }
.verdict { display: flex; flex-wrap: wrap; gap: 0.35rem; align-items: baseline; margin: 0.3rem 0; font-size: 0.8125rem; }
.find { font-family: var(--sans); font-size: 0.8125rem; }
.verdict .find { margin-inline-start: auto; }
.statement { margin: 0.4rem 0; font: 1.0625rem/1.5 var(--serif); }
.cited { margin: 0.4rem 0; color: var(--muted); font-size: 0.8125rem; overflow-wrap: anywhere; }
.cited a { color: inherit; }
.reason { margin: 0.5rem 0; font-size: 0.875rem; }
:is(.claim, .spaced > li) > .kicker { margin: 0.9rem 0 -0.4rem; }
.claim + .claim { margin-top: 1.5rem; padding-top: 1.5rem; border-top: 1px solid var(--rule); }
.claim:not(:only-of-type) .claim-text { display: block; }

.audited h3 { font: 700 1.5rem/1.25 var(--serif); }
.audited h4 { font-size: 1.2rem; }
.audited li > p { margin-block: 0.3em; }
.audited blockquote { margin-inline: 0; padding-inline-start: 1rem; border-inline-start: 2px solid var(--rule); }
.audited pre { padding: 0.8rem; border-radius: 6px; background: var(--wash); font-size: 0.8rem; white-space: pre-wrap; }
.audited hr { border: 0; border-top: 1px solid var(--rule); }
.audited .good.sign:not(.chosen, :hover) { padding-inline: 0.1em; background: none; }
.audited .sign.chosen { background: var(--tone); color: var(--paper); }
.footnote { margin-block: 0.3rem; font-size: 0.9rem; }
.footnote p { display: inline; }
.unsupported, .misattributed, .partial, .unverifiable, .unjudged, .unresolved, .inconsistent, .unconfirmed, .outdated, .doubtful {
  text-decoration: underline dotted var(--tone) 1.5px; text-underline-offset: 0.22em;
}
.unsupported { background: var(--tone-wash); text-decoration-style: wavy; text-decoration-thickness: 1px; }
.misattributed { text-decoration-style: double; text-decoration-thickness: 1px; }
.partial { text-decoration-style: dashed; }
@media print {
  main .find { display: none; }
}
`;
