export const PRINT_STYLES = `
@page { margin: 20mm 19mm; }
@media print {
  html { font-size: 12.5px; }
  body { padding: 0; background: none; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  header, main, footer { max-width: none; }
  nav, .hint, .panel:target { display: none; }
  a { color: inherit; text-decoration: none; }
  h2, h3, h4, h5, h6, summary, .kicker { break-after: avoid; }
  tr, .card, .entries > li, .references li { break-inside: avoid; }
  .scroll { overflow: visible; }
  .more::details-content, .question::details-content { content-visibility: visible; }
  th, td { overflow-wrap: anywhere; }
  [data-panel].chosen, [data-panel]:target { background: none; }
}
`;
