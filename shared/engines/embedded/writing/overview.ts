const TITLES = new Map([
  ['en', 'Overview'],
  ['zh', '概况'],
  ['ja', '概要'],
  ['de', 'Überblick'],
  ['es', 'Panorama'],
  ['fr', 'Vue d’ensemble'],
  ['it', 'Panoramica'],
  ['nl', 'Overzicht'],
  ['pt', 'Visão geral'],
  ['ru', 'Обзор'],
  ['ko', '개요'],
]);

/** The title of the topic that takes whatever bears on the task as a whole. */
export function overviewTitle(language: string): string {
  return TITLES.get(language) ?? TITLES.get('en')!;
}
