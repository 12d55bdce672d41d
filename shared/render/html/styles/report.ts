export const REPORT_STYLES = `
.question { margin: 0 0 1.2rem; color: var(--muted); font-size: 1rem; }
.glance { display: flex; flex-wrap: wrap; gap: 0.4rem; margin: 0; padding: 0; font-size: 0.8125rem; list-style: none; }
.glance li > * {
  display: block; padding: 0.22rem 0.7rem; border-radius: 1rem;
  background: var(--tone-wash, var(--wash)); color: var(--tone, var(--ink)); text-decoration: none;
}
.glance a:hover { text-decoration: underline; }
.references { padding: 0; list-style: none; }
.references li { display: flex; gap: 0.7rem; align-items: baseline; padding-block: 0.35rem; }
.references li > :last-child { min-width: 0; }
.references li:target { background: var(--mark); }
.typed { white-space: pre-wrap; }
del { background: var(--bad-wash); color: var(--bad); }
ins { background: var(--good-wash); color: var(--good); }
del + ins { margin-inline-start: 0.2em; }
#changes .passage { padding: 0 0 0 0.8rem; border: 0; border-left: 2px solid var(--rule); font: 0.85rem/1.5 var(--sans); }
`;
