/**
 * The pages work without this. It makes a whole sentence clickable, marks the chosen one, adds keys, and keeps the
 * panels out of the browser's history. It is a string so that every bundler ships the same bytes.
 */
export const SCRIPT = `
const openPanel = () => document.querySelector('.panel:target');
const piecesOf = (panel) => [...document.querySelectorAll('[data-panel="' + CSS.escape(panel.id) + '"]')];
const show = (id) => location.replace('#' + id);

function markChosen() {
  for (const piece of document.querySelectorAll('.chosen')) piece.classList.remove('chosen');
  const panel = document.getElementById(location.hash.slice(1));
  if (!panel?.matches('.panel')) return;
  const pieces = piecesOf(panel);
  for (const piece of pieces) piece.classList.add('chosen');
  pieces[0]?.scrollIntoView({ block: 'nearest' });
}

function closePanel(panel) {
  show('/');
  document.querySelector('.prose a[href="#' + CSS.escape(panel.id) + '"]')?.focus({ preventScroll: true });
}

addEventListener('click', (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest('a');
  const piece = event.target.closest('[data-panel]');
  if (link?.matches('.close')) closePanel(link.closest('.panel'));
  else if (link?.matches('[href^="#evidence-"]')) show(link.hash.slice(1));
  else if (piece && !link && getSelection().isCollapsed) show(piece.dataset.panel);
  else return;
  event.preventDefault();
});

addEventListener('keydown', (event) => {
  const panel = openPanel();
  if (!panel || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const rel = { ArrowLeft: 'prev', ArrowRight: 'next' }[event.key];
  if (event.key === 'Escape') closePanel(panel);
  else if (rel) panel.querySelector('a[rel=' + rel + ']')?.click();
  else return;
  event.preventDefault();
});

const reading = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      document.querySelector('nav a[href="#' + CSS.escape(target.id) + '"]')?.classList.toggle('here', isIntersecting);
    }
  },
  { rootMargin: '-10% 0px -89% 0px' },
);
for (const section of document.querySelectorAll('main section[id]')) reading.observe(section);

addEventListener('hashchange', markChosen);
markChosen();
`;
